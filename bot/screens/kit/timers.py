"""Every countdown of a run, in real time."""

from bot.screens.kit import uses, words
from bot.turns.turn import Turn
from game.content import HANDS
from game.core import Game
from game.state.sections import Supply, Threat
from game.systems.digger import hands
from game.systems.mine import picks
from game.systems.siege import maw
from game.systems.stores import survival
from game.systems.works import crafts
from game.units import DAY, FOOD, WATER, WHOLE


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
    dawn = words.span(turn, DAY - game.save.clock.day_seconds)
    return words.lines(
        "🧱 " + words.dotted(_walls(turn), _approach(turn)),
        "🍞 " + supplies(turn),
        work,
        f"🏘️ Souls **{village.population:,}**{change} · Dawn in {dawn}",
    )


def supplies(turn: Turn[object]) -> str:
    """How long the village's stores last."""
    ahead, stocks = turn.game.save.forecast, turn.game.save.survival

    def lasting(stock: Supply, out_at: int | None) -> str:
        if stock.short:
            own = stock.meter * 100 // survival.full_meter(turn.game)
            return f"**gone** (digger's pack {own}% full)"
        return f"**{'enough' if out_at is None else words.until(turn, out_at)}**"

    food, water = lasting(stocks.food, ahead.food_out_at), lasting(stocks.water, ahead.water_out_at)
    return f"Food {food} · Water {water}"


def queue(turn: Turn[object]) -> str:
    save = turn.game.save
    if not save.tasks.tiles:
        return "Queue **empty**"
    if save.forecast.queue_empty_at is None:
        return f"Queue **{words.count(len(save.tasks.tiles), 'tile')}**"
    return f"Queue **{words.until(turn, save.forecast.queue_empty_at)}**"


def shifts(turn: Turn[object]) -> str:
    game = turn.game
    held, most = hands.shifts(game), game.rules.shifts.most
    text = f"Shifts **{held}/{most}**"
    if held == most or game.run.tutorial_clock_frozen:
        return text
    return f"{text} (+1 in {words.span(turn, hands.seconds_until(game, held + 1))})"


def pick(game: Game) -> str:
    key = picks.in_hand(game)
    name = words.capital(game.content.picks[key].name)
    return name if key == HANDS else f"{name}, good for {words.count(game.save.picks[key], 'tile')}"


def conditions(game: Game) -> str:
    """What bears on the next shift: the weather if it changes anything, and a surge."""
    weather = hands.weather(game)
    matters = weather.gathering or weather.digging != WHOLE
    # One press can spend every shift, so any surge that they could reach is announced.
    due = hands.shifts_to_surge(game)
    surge = maw.is_at_the_wall(game) and due <= hands.shifts(game)
    which = "next shift" if due == 1 else f"{words.ordinal(due)} shift from now"
    return words.lines(
        f"Weather: {weather.name}. *{weather.blurb}*" if matters else "",
        f"🏮 Your {which} will draw a surge: one extra bite of the wall." if surge else "",
    )


def perils(game: Game) -> str:
    """What is about to cost the village its people."""
    if game.run.is_dead or not game.save.village.population:
        return ""
    stocks = game.save.survival
    lacking = words.series([FOOD * stocks.food.short, WATER * stocks.water.short])
    return words.lines(
        lacking and f"⚠️ Villagers will die without {lacking}. `/gather` some.",
        "" if maw.worst_threat(game) is Threat.CALM else f"⚠️ {flight(game)}",
    )


def flight(game: Game) -> str:
    shares = game.rules.village.fleeing_shares
    share = words.percent(shares[min(game.save.maw.breaches, len(shares) - 1)])
    near = uses.real_span(game.rules.maw.critical_seconds, game.save.clock.pace)
    return (
        f"At a dawn with the Maw under {near} from breaking in, **{share}** of the village flees."
    )


def _walls(turn: Turn[object]) -> str:
    save = turn.game.save
    if bare := [front.side for front in save.maw.fronts if not front.layers]:
        return "Walls **none**" + f" in the {bare[0]}" * (len(bare) < len(save.maw.fronts))
    down_at = save.forecast.walls_down_at
    return f"Walls **{'holding' if down_at is None else words.until(turn, down_at)}**"


def _approach(turn: Turn[object]) -> str:
    walk = min(front.walk_seconds for front in turn.game.save.maw.fronts)
    if walk:
        return f"The Maw arrives in **{words.span(turn, walk)}**"
    return f"Threat **{maw.worst_threat(turn.game)}**"


def _workshops(turn: Turn[object]) -> str:
    content, save = turn.game.content, turn.game.save
    parts = [
        f"{words.capital(words.name(content, key))} in "
        f"**{words.span(turn, crafts.seconds_left(order))}**"
        for key, order in save.crafts_underway.items()
    ]
    if (dry_at := save.forecast.tank_dry_at) is not None:
        machine = words.capital(words.name(content, save.forecast.tank_dry))
        parts.append(f"{machine} stops in **{words.until(turn, dry_at)}**")
    return f"🔨 {words.dotted(*parts)}" if parts else ""
