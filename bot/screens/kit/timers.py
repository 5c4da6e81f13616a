"""Every countdown of a run, in real time."""

from bot.screens.kit import time_words, words
from bot.turns.turn import Turn
from game import dawns
from game.content import HANDS
from game.core import Game
from game.idle.peril import is_in_peril
from game.idle.plight import siege
from game.state.sections import Supply
from game.systems.digger import hands
from game.systems.mine import picks
from game.systems.siege import maw
from game.systems.stores import survival
from game.systems.works import crafts
from game.units import DAY, WHOLE

_FAR_OFF = 6 * DAY


def timers(turn: Turn[object]) -> str:
    """Before the clock starts, only those of the work."""
    game = turn.game
    work = words.lines(
        "⛏️ " + words.dotted(queue(turn), shifts(turn)),
        _workshops(turn),
    )
    if game.run.tutorial_clock_frozen:
        return work
    village = game.save.village
    change = f" ({village.change:+})" if village.change else ""
    dawn = time_words.wait(turn, dawns.seconds_to(game))
    return words.lines(
        "🧱 " + words.dotted(_walls(turn), _approach(turn)),
        "🍞 " + supplies(turn),
        work,
        f"🏘️ Souls **{village.population:,}**{change} · Dawn in {dawn}",
    )


def siege_in_brief(turn: Turn[object]) -> str:
    """For the panel, without what is far off."""
    game, ahead = turn.game, turn.game.save.forecast
    is_walled = all(front.layers for front in game.save.maw.fronts)
    return "🧱 " + words.dotted(
        _approach(turn),
        _soon(turn, "Walls", ahead.walls_down_at) if is_walled else _walls(turn),
        "" if game.save.survival.food.short else _soon(turn, "Food", ahead.food_out_at),
        "" if game.save.survival.water.short else _soon(turn, "Water", ahead.water_out_at),
        f"Souls **{game.save.village.population:,}**",
    )


def work_in_brief(turn: Turn[object]) -> str:
    """For the panel: the queue, the shifts, and the workshop's next order to be done."""
    game, orders = turn.game, turn.game.save.crafts_underway
    soonest = sorted(orders, key=lambda key: crafts.seconds_left(orders[key]))[:1]
    return "⛏️ " + words.dotted(
        queue(turn),
        f"Shifts **{held}**" if (held := hands.shifts(game)) else shifts(turn),
        *(_order(turn, key) for key in soonest),
    )


def _soon(turn: Turn[object], label: str, moment: int | None) -> str:
    if moment is None or moment > turn.game.save.clock.seconds + _FAR_OFF:
        return ""
    return f"{label} **{time_words.until(turn, moment)}**"


def supplies(turn: Turn[object]) -> str:
    """How long the village's stores last."""
    ahead, stocks = turn.game.save.forecast, turn.game.save.survival

    def lasting(stock: Supply, out_at: int | None) -> str:
        if stock.short:
            own = stock.meter * 100 // survival.full_meter(turn.game)
            return f"**gone** (digger's pack {own}% full)"
        return f"**{'enough' if out_at is None else time_words.until(turn, out_at)}**"

    food, water = lasting(stocks.food, ahead.food_out_at), lasting(stocks.water, ahead.water_out_at)
    return f"Food {food} · Water {water}"


def queue(turn: Turn[object]) -> str:
    save = turn.game.save
    if not save.tasks.tiles:
        return "Queue **empty**"
    if save.forecast.queue_empty_at is None:
        return f"Queue **{words.count(len(save.tasks.tiles), 'tile')}**"
    return f"Queue **{time_words.until(turn, save.forecast.queue_empty_at)}**"


def shifts(turn: Turn[object]) -> str:
    game = turn.game
    held, most = hands.shifts(game), game.rules.shifts.most
    text = f"Shifts **{held}/{most}**"
    if held == most or game.run.tutorial_clock_frozen:
        return text
    return f"{text} (+1 in {time_words.wait(turn, hands.seconds_until(game, held + 1))})"


def pick(game: Game) -> str:
    key = picks.in_hand(game)
    name = words.capital(game.content.picks[key].name)
    return name if key == HANDS else f"{name}, good for {words.count(game.save.picks[key], 'tile')}"


def conditions(game: Game) -> str:
    """What bears on the next shift."""
    return words.lines(weather(game), surge(game))


def weather(game: Game) -> str:
    today = hands.weather(game)
    matters = today.gathering or today.digging != WHOLE
    return f"Weather: {today.name}. *{today.blurb}*" if matters else ""


def surge(game: Game) -> str:
    """One press can spend every shift, so any surge that they could reach is announced."""
    due = hands.shifts_to_surge(game)
    if not hands.draws_surges(game) or due > hands.shifts(game):
        return ""
    if due == 1:
        return "🏮 Your next shift will draw a surge: one extra bite."
    return f"🏮 Your {words.ordinal(due)} shift from now will draw a surge."


def surge_within(game: Game, shifts: int) -> str:
    """For a page whose dearest button spends that many."""
    return surge(game) if hands.shifts_to_surge(game) <= shifts else ""


def _walls(turn: Turn[object]) -> str:
    save = turn.game.save
    if bare := [front.side for front in save.maw.fronts if not front.layers]:
        is_all = len(bare) == len(save.maw.fronts)
        return "Walls **none**" if is_all else f"Walls **none** in the {bare[0]}"
    down_at = save.forecast.walls_down_at
    return f"Walls **{'holding' if down_at is None else time_words.until(turn, down_at)}**"


def _approach(turn: Turn[object]) -> str:
    walk = min(front.walk_seconds for front in turn.game.save.maw.fronts)
    if walk:
        return f"The Maw arrives in **{time_words.wait(turn, walk)}**"
    if is_in_peril(turn.game) or maw.bare_gates(turn.game):
        return ""  # The forecast and the stakes name the worst, and "Uneasy" would soften it.
    return f"**{words.capital(siege(turn.game))}**"


def _workshops(turn: Turn[object]) -> str:
    content, save = turn.game.content, turn.game.save
    parts = [_order(turn, key) for key in save.crafts_underway]
    if (dry_at := save.forecast.tank_dry_at) is not None:
        machine = words.capital(words.name(content, save.forecast.tank_dry))
        parts.append(f"{machine} stops in **{time_words.until(turn, dry_at)}**")
    return f"🔨 {words.dotted(*parts)}" if parts else ""


def _order(turn: Turn[object], key: str) -> str:
    left = time_words.wait(turn, crafts.seconds_left(turn.game.save.crafts_underway[key]))
    return f"{words.capital(words.name(turn.game.content, key))} in **{left}**"
