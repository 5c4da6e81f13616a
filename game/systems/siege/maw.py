"""The Maw: it crosses the open ground, chews the walls from the outermost in, then the gate."""

from functools import partial

from game.content.rules import Rules
from game.core import Game
from game.state.events import Happened
from game.state.sections import Front, Side, Threat
from game.systems.siege.chewing import chew, effort_to_breach, slowed
from game.units import DAY, HP, WHOLE, ceil_div, scaled

_RANK = {threat: rank for rank, threat in enumerate(Threat)}


def new_front(rules: Rules, side: Side) -> Front:
    return Front(side, rules.maw.first_walk_seconds, rules.walls.gate_hp * HP)


def bite(game: Game, front: Front) -> int:
    """HP a day, on a material that it does not know, with no effect on the bite."""
    whole = game.save.maw.bite
    return whole if front.side is Side.EAST else scaled(whole, game.rules.maw.west_share) or 1


def bite_today(game: Game, front: Front) -> int:
    """Zero while it does not bite."""
    return bite(game, front) * game.mods.bite // WHOLE


def appetite(game: Game, material: str) -> int:
    """How fast it eats a material, in permille."""
    speed = WHOLE + game.save.maw.familiarity.get(material, 0)
    if (toughness := game.mods.toughness.get(material)) is None:
        return speed
    return slowed(speed, toughness)


def seconds_to_breach(game: Game, front: Front, limit: int) -> int:
    """At the present bite, and no more than `limit`."""
    if front.walk_seconds >= limit:
        return limit
    rate = bite_today(game, front)
    most = (limit - front.walk_seconds) * rate
    effort = effort_to_breach(front.layers, front.gate_hp, partial(appetite, game), most)
    return limit if effort >= most else front.walk_seconds + ceil_div(effort, rate)


def steady_seconds(game: Game, limit: int) -> int:
    for front in game.save.maw.fronts:
        limit = seconds_to_breach(game, front, limit) or 1
    return limit


def advance(game: Game, seconds: int) -> None:
    for front in game.save.maw.fronts:
        chewing = seconds - front.walk_seconds
        if front.walk_seconds:
            front.walk_seconds = max(0, -chewing)
            if chewing >= 0 and not _leaves_each_dawn(game):
                game.emit(Happened.MAW_ARRIVED, front.side, seconds_ago=chewing)
        rate, walled = bite_today(game, front), bool(front.layers)
        if chewing <= 0 or not rate:
            continue
        effort = _chew_walls(game, front, chewing * rate)
        if walled and not front.layers:
            game.emit(Happened.WALLS_DOWN, front.side, seconds_ago=effort // rate)
        damage = min(front.gate_hp, effort * WHOLE)
        front.gate_hp -= damage
        game.tally.maw_damage += damage
        game.tally.gate_damage += damage


def _chew_walls(game: Game, front: Front, effort: int) -> int:
    """Give back the effort that is left when the last layer is gone."""
    chewed = game.save.maw.chewed
    return chew(front.layers, effort, partial(appetite, game), chewed, game.tally)


def is_at_the_wall(game: Game) -> bool:
    return any(not front.walk_seconds for front in game.save.maw.fronts)


def bare_gates(game: Game) -> list[Front]:
    """The fronts that the Maw has reached and that have no wall."""
    return [front for front in game.save.maw.fronts if not (front.layers or front.walk_seconds)]


def any_front_breached(game: Game) -> bool:
    return any(not front.gate_hp for front in game.save.maw.fronts)


def surge(game: Game) -> None:
    """One extra bite. It stops at the gate, so hand work alone never kills."""
    before = game.tally.maw_damage
    for front in game.save.maw.fronts:
        if not front.walk_seconds:
            _chew_walls(game, front, game.rules.maw.surge_seconds * bite_today(game, front))
    game.emit(Happened.SURGE, amount=(game.tally.maw_damage - before) // HP)


def wake(game: Game) -> None:
    """At dawn it learns from the day's meals, and its bite grows. A sheltered gate is mended."""
    maw, rules = game.save.maw, game.rules.maw
    familiarity, chewed = maw.familiarity, maw.chewed
    for material, known in list(familiarity.items()):
        if material in chewed:
            continue
        if known > rules.forgetting:
            familiarity[material] = known - rules.forgetting
        else:
            del familiarity[material]
    learning = scaled(rules.learning, game.mods.familiarity)
    for material, effort in chewed.items():
        known = familiarity.get(material, 0) + learning * effort // (maw.bite * DAY)
        familiarity[material] = min(known, rules.most_familiar)
    chewed.clear()

    maw.bite += growth(game, maw.bite)
    for front in maw.fronts:
        if front.layers:
            front.gate_hp = game.rules.walls.gate_hp * HP


def growth(game: Game, whole_bite: int) -> int:
    """What one dawn adds to a bite of that size."""
    rules = game.rules.maw
    return scaled(rules.daily_bite + scaled(whole_bite, rules.daily_growth), game.mods.maw_growth)


def hold_back(game: Game, share: int) -> None:
    """Take a share of one dawn's growth off the bite, for good."""
    maw = game.save.maw
    maw.bite = max(1, maw.bite - scaled(growth(game, maw.bite), share))


def drive_off(game: Game, seconds: int) -> None:
    for front in game.save.maw.fronts:
        front.walk_seconds += seconds


def forget(game: Game, share: int) -> None:
    if share:
        known = game.save.maw.familiarity.items()
        kept = {material: scaled(amount, WHOLE - share) for material, amount in known}
        game.save.maw.familiarity = {key: amount for key, amount in kept.items() if amount > 0}


def breaches_to_spare(game: Game) -> int:
    """How many more the line can outlive."""
    return max(0, len(game.rules.maw.retreat_seconds) - game.save.maw.breaches)


def retreat_seconds(game: Game) -> int:
    """After the next breach."""
    retreats = game.rules.maw.retreat_seconds
    return retreats[min(game.save.maw.breaches, len(retreats) - 1)]


def breach_retreat(game: Game) -> None:
    """Every front draws off, so that the heir does not fall to the other side at once.

    It keeps its bite and all that it has learned, or a breach would be worth having.
    """
    for front in game.save.maw.fronts:
        front.walk_seconds = max(front.walk_seconds, retreat_seconds(game))
        front.gate_hp = game.rules.walls.gate_hp * HP
    game.save.maw.breaches += 1


def refresh_threat_state(game: Game) -> None:
    rules = game.rules.maw
    for front in game.save.maw.fronts:
        seconds = seconds_to_breach(game, front, rules.uneasy_seconds)
        if seconds >= rules.uneasy_seconds:
            front.threat_state = Threat.CALM
        elif seconds >= rules.danger_seconds:
            front.threat_state = Threat.UNEASY
        elif seconds >= rules.critical_seconds:
            front.threat_state = Threat.DANGER
        else:
            front.threat_state = Threat.CRITICAL


def worst_threat(game: Game) -> Threat:
    fronts = game.save.maw.fronts
    east, west = fronts[0].threat_state, fronts[-1].threat_state
    return east if _RANK[east] >= _RANK[west] else west


def _leaves_each_dawn(game: Game) -> bool:
    """Its coming back is then no news."""
    return any(deal.drives_off_seconds for deal, _ in game.mods.at_dawn)
