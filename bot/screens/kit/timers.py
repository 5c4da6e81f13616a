"""The status lines of a run: how long the wall, the supplies, the dig queue and the crafts last.

A shift is one unit of hand work, regained over time. A surge is an extra bite at the wall by the
Maw (the monster), which comes after a certain number of shifts.
"""

from bot.screens.kit import time_words, words
from bot.turns.turn import Turn
from game.content import HANDS
from game.core import Game
from game.idle.status import is_in_peril, siege_status
from game.state.village import Supply
from game.systems.digger import hand_work
from game.systems.mine import picks
from game.systems.siege import maw
from game.systems.stores import survival
from game.systems.works import crafts
from game.units import DAY, WHOLE

_BRIEF_HORIZON_SECONDS = 6 * DAY  # Game time. `brief_siege_line` leaves out a longer countdown.


def status_lines(turn: Turn[object]) -> str:
    """Return all the status lines. Before the clock starts, return only those about work."""
    game = turn.game
    work = words.lines(f"⛏️ {queue_text(turn)} · {shifts_text(turn)}", _workshop_line(turn))
    if game.run.tutorial_clock_frozen:
        return work
    village = game.save.village
    change = f" ({village.change:+})" if village.change else ""
    dawn = time_words.wait(turn, game.seconds_to_dawn())
    return words.lines(
        "🧱 " + words.dotted(_walls_text(turn), _threat_text(turn)),
        "🍞 " + supplies_text(turn),
        work,
        f"🏘️ Souls **{village.population:,}**{change} · Dawn in {dawn}",
    )


def brief_siege_line(turn: Turn[object]) -> str:
    """Return one line on the Maw, the wall, the supplies and the population."""
    save, forecast = turn.game.save, turn.game.save.forecast
    is_walled = all(front.layers for front in save.maw.fronts)
    return "🧱 " + words.dotted(
        _threat_text(turn),
        _timer_if_soon(turn, "Walls", forecast.walls_down_at) if is_walled else _walls_text(turn),
        "" if save.survival.food.short else _timer_if_soon(turn, "Food", forecast.food_out_at),
        "" if save.survival.water.short else _timer_if_soon(turn, "Water", forecast.water_out_at),
        f"Souls **{save.village.population:,}**",
    )


def brief_work_line(turn: Turn[object]) -> str:
    """Return one line on the dig queue, the shifts, and the next craft order to finish."""
    game, orders = turn.game, turn.game.save.crafts_underway
    soonest = sorted(orders, key=lambda key: crafts.seconds_left(orders[key]))[:1]
    available = hand_work.shifts_left(game)
    shifts = f"Shifts **{available}**" if available else shifts_text(turn)
    return "⛏️ " + words.dotted(queue_text(turn), shifts, *(_order_text(turn, k) for k in soonest))


def _timer_if_soon(turn: Turn[object], label: str, moment: int | None) -> str:
    if moment is None or moment > turn.game.save.clock.seconds + _BRIEF_HORIZON_SECONDS:
        return ""
    return f"{label} **{time_words.until(turn, moment)}**"


def supplies_text(turn: Turn[object]) -> str:
    """Say how long the village's food and water last. The digger has a separate pack of each."""
    forecast, stocks = turn.game.save.forecast, turn.game.save.survival

    def time_left(stock: Supply, out_at: int | None) -> str:
        if stock.short:
            pack_percent = stock.meter * 100 // survival.meter_capacity(turn.game)
            return f"**gone** (digger's pack {pack_percent}% full)"
        return f"**{'enough' if out_at is None else time_words.until(turn, out_at)}**"

    food = time_left(stocks.food, forecast.food_out_at)
    water = time_left(stocks.water, forecast.water_out_at)
    return f"Food {food} · Water {water}"


def queue_text(turn: Turn[object]) -> str:
    save = turn.game.save
    if not save.tasks.tiles:
        return "Queue **empty**"
    if save.forecast.queue_empty_at is None:
        return f"Queue **{words.count(len(save.tasks.tiles), 'tile')}**"
    return f"Queue **{time_words.until(turn, save.forecast.queue_empty_at)}**"


def shifts_text(turn: Turn[object]) -> str:
    game = turn.game
    available, max_shifts = hand_work.shifts_left(game), game.rules.shifts.max_saved
    text = f"Shifts **{available}/{max_shifts}**"
    if available == max_shifts or game.run.tutorial_clock_frozen:
        return text
    return f"{text} (+1 in {time_words.wait(turn, hand_work.seconds_until(game, available + 1))})"


def pick_text(game: Game) -> str:
    """Name the pickaxe in use, and say how many more tiles it can dig before it breaks."""
    key = picks.in_hand(game)
    name = words.capital(game.content.picks[key].name)
    return name if key == HANDS else f"{name}, good for {words.count(game.save.picks[key], 'tile')}"


def weather_and_surge_lines(game: Game) -> str:
    return words.lines(_weather_line(game), surge_line(game))


def _weather_line(game: Game) -> str:
    today = hand_work.weather(game)
    has_effect = today.gathering or today.digging != WHOLE
    return f"Weather: {today.name}. *{today.blurb}*" if has_effect else ""


def surge_line(game: Game) -> str:
    """Announce a surge if the saved shifts would trigger it, as one press can spend them all."""
    shifts_to_surge = hand_work.shifts_to_surge(game)
    if not hand_work.draws_surges(game) or shifts_to_surge > hand_work.shifts_left(game):
        return ""
    if shifts_to_surge == 1:
        return "🏮 Your next shift will draw a surge: one extra bite."
    return f"🏮 Your {words.ordinal(shifts_to_surge)} shift from now will draw a surge."


def surge_line_within(game: Game, shifts: int) -> str:
    return surge_line(game) if hand_work.shifts_to_surge(game) <= shifts else ""


def _walls_text(turn: Turn[object]) -> str:
    save = turn.game.save
    if unwalled := [front.side for front in save.maw.fronts if not front.layers]:
        is_all = len(unwalled) == len(save.maw.fronts)
        return "Walls **none**" if is_all else f"Walls **none** in the {unwalled[0]}"
    down_at = save.forecast.walls_down_at
    return f"Walls **{'holding' if down_at is None else time_words.until(turn, down_at)}**"


def _threat_text(turn: Turn[object]) -> str:
    """Say when the Maw arrives. Once it has, give the danger in a word, unless it is grave."""
    walk_seconds = min(front.walk_seconds for front in turn.game.save.maw.fronts)
    if walk_seconds:
        return f"The Maw arrives in **{time_words.wait(turn, walk_seconds)}**"
    if is_in_peril(turn.game) or maw.unwalled_fronts(turn.game):
        return ""  # Other lines warn of the danger, and a mild "Uneasy" would contradict them.
    return f"**{words.capital(siege_status(turn.game))}**"


def _workshop_line(turn: Turn[object]) -> str:
    content, save = turn.game.content, turn.game.save
    parts = [_order_text(turn, key) for key in save.crafts_underway]
    if (dry_at := save.forecast.tank_dry_at) is not None:
        machine = words.capital(words.name(content, save.forecast.tank_dry))
        parts.append(f"{machine} stops in **{time_words.until(turn, dry_at)}**")
    return f"🔨 {words.dotted(*parts)}" if parts else ""


def _order_text(turn: Turn[object], key: str) -> str:
    left = time_words.wait(turn, crafts.seconds_left(turn.game.save.crafts_underway[key]))
    return f"{words.capital(words.name(turn.game.content, key))} in **{left}**"
