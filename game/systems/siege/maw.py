"""The Maw, the monster that walks to the village, eats the wall and then eats the gate.

Its bite is the damage that it does in a day, and grows at each dawn. It attacks on an east front,
and under some effects on a west front too. A breach (a gate at zero HP) kills the digger, who is
the player's character. Effort is bite times seconds. Familiarity speeds its eating of a material.
"""

from functools import partial

from game.content.effects import Switch
from game.content.rules import Rules
from game.core import Game
from game.state.events import EventKind
from game.state.siege import Front, Layer, Side, Threat
from game.systems.siege.chewing import apply_toughness, chew, effort_to_breach
from game.units import DAY, HP, WHOLE, ceil_div, scaled

_SEVERITY = {threat: rank for rank, threat in enumerate(Threat)}


def new_front(rules: Rules, side: Side) -> Front:
    return Front(side, rules.maw.first_walk_seconds, rules.walls.gate_hp * HP)


def sync_fronts(game: Game) -> None:
    """Open or close the west front to match the active effects. The wall is split or rejoined."""
    fronts = game.save.maw.fronts
    if Switch.WEST_FRONT in game.mods.switches:
        if len(fronts) == 1:
            fronts.append(_split_off_west(game, fronts[0]))
    elif len(fronts) > 1:
        fronts[0].layers += fronts.pop().layers


def _split_off_west(game: Game, east: Front) -> Front:
    """Return a new west front, and move to it a share of `east`'s blocks to match its bite."""
    west = Front(Side.WEST, east.walk_seconds, game.rules.walls.gate_hp * HP)
    share, hp_due = game.rules.maw.west_share, 0
    for layer in east.layers:
        hp_due += layer.hp * share // (WHOLE + share)
        if moved := min(hp_due, layer.hp - 1) // layer.block_hp * layer.block_hp:
            layer.hp, hp_due = layer.hp - moved, hp_due - moved
            west.layers.append(Layer(layer.material, moved, layer.block_hp))
    return west


def base_bite(game: Game, front: Front) -> int:
    """Return the HP a day that the Maw eats on this front, before effects and familiarity."""
    east = game.save.maw.bite
    return east if front.side is Side.EAST else scaled(east, game.rules.maw.west_share) or 1


def current_bite(game: Game, front: Front) -> int:
    """Return the bite with the active effects applied, which may make it zero."""
    return base_bite(game, front) * game.mods.bite // WHOLE


def eating_speed(game: Game, material: str) -> int:
    """Return how fast the Maw eats a material, in permille of the normal speed."""
    speed = WHOLE + game.save.maw.familiarity.get(material, 0)
    if (toughness := game.mods.toughness.get(material)) is None:
        return speed
    return apply_toughness(speed, toughness)


def seconds_to_breach(game: Game, front: Front, limit: int) -> int:
    """Return the time until the gate falls if the bite stays as it is, capped at `limit`."""
    if front.walk_seconds >= limit:
        return limit
    rate = current_bite(game, front)
    max_effort = (limit - front.walk_seconds) * rate
    effort = effort_to_breach(front.layers, front.gate_hp, partial(eating_speed, game), max_effort)
    return limit if effort >= max_effort else front.walk_seconds + ceil_div(effort, rate)


def max_step_seconds(game: Game, limit: int) -> int:
    """Shorten a simulator step of `limit` seconds so that it ends at the first breach."""
    for front in game.save.maw.fronts:
        limit = seconds_to_breach(game, front, limit) or 1
    return limit


def advance(game: Game, seconds: int) -> None:
    for front in game.save.maw.fronts:
        seconds_at_wall = seconds - front.walk_seconds
        if front.walk_seconds:
            front.walk_seconds = max(0, -seconds_at_wall)
            if seconds_at_wall >= 0 and not _is_driven_off_daily(game):
                game.emit(EventKind.MAW_ARRIVED, front.side, seconds_ago=seconds_at_wall)
        rate, had_wall = current_bite(game, front), bool(front.layers)
        if seconds_at_wall <= 0 or not rate:
            continue
        effort = _chew_walls(game, front, seconds_at_wall * rate)
        if had_wall and not front.layers:
            game.emit(EventKind.WALLS_DOWN, front.side, seconds_ago=effort // rate)
        damage = min(front.gate_hp, effort * WHOLE)  # In sub-units: `DAY * WHOLE` make one HP.
        front.gate_hp -= damage
        game.tally.maw_damage += damage
        game.tally.gate_damage += damage


def _chew_walls(game: Game, front: Front, effort: int) -> int:
    """Spend effort on the front's wall, and return what is left over for the gate."""
    chewed = game.save.maw.chewed
    return chew(front.layers, effort, partial(eating_speed, game), chewed, game.tally)


def is_at_the_wall(game: Game) -> bool:
    return any(not front.walk_seconds for front in game.save.maw.fronts)


def unwalled_fronts(game: Game) -> list[Front]:
    """Return the fronts that the Maw has reached and that have no wall."""
    return [front for front in game.save.maw.fronts if not (front.layers or front.walk_seconds)]


def any_front_breached(game: Game) -> bool:
    return any(not front.gate_hp for front in game.save.maw.fronts)


def surge(game: Game) -> None:
    """Take the extra bite that the digger's work provokes. It spares the gate, so never kills."""
    before = game.tally.maw_damage
    for front in game.save.maw.fronts:
        if not front.walk_seconds:
            _chew_walls(game, front, game.rules.maw.surge_seconds * current_bite(game, front))
    game.emit(EventKind.SURGE, amount=(game.tally.maw_damage - before) // HP)


def at_dawn(game: Game) -> None:
    """Update the Maw's familiarity, grow its bite, and repair each gate that has a wall."""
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
        familiarity[material] = min(known, rules.max_familiarity)
    chewed.clear()

    maw.bite += daily_growth(game, maw.bite)
    for front in maw.fronts:
        if front.layers:
            front.gate_hp = game.rules.walls.gate_hp * HP


def daily_growth(game: Game, present_bite: int) -> int:
    rules = game.rules.maw
    return scaled(rules.daily_bite + scaled(present_bite, rules.daily_growth), game.mods.maw_growth)


def reduce_bite(game: Game, permille: int) -> None:
    """Permanently reduce the bite by `permille` of one day's growth."""
    maw = game.save.maw
    maw.bite = max(1, maw.bite - scaled(daily_growth(game, maw.bite), permille))


def drive_off(game: Game, seconds: int) -> None:
    for front in game.save.maw.fronts:
        front.walk_seconds += seconds


def lose_familiarity(game: Game, permille: int) -> None:
    known = game.save.maw.familiarity.items()
    kept = {material: scaled(amount, WHOLE - permille) for material, amount in known}
    game.save.maw.familiarity = {key: amount for key, amount in kept.items() if amount > 0}


def breaches_to_spare(game: Game) -> int:
    """Return how many more breaches the run can survive, each with a new digger."""
    return max(0, len(game.rules.maw.retreat_seconds) - game.save.maw.breaches)


def retreat_seconds(game: Game) -> int:
    """Return how long the Maw will stay away after the next breach."""
    retreats = game.rules.maw.retreat_seconds
    return retreats[min(game.save.maw.breaches, len(retreats) - 1)]


def breach_retreat(game: Game) -> None:
    """Withdraw on every front, so that the next digger is not killed at once by the other."""
    # The Maw keeps its bite and its familiarity, or players would gain by being breached.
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
    east, west = fronts[0].threat_state, fronts[-1].threat_state  # They may be the same front.
    return east if _SEVERITY[east] >= _SEVERITY[west] else west


def _is_driven_off_daily(game: Game) -> bool:
    """Whether the Maw is sent away at every dawn, so that its arrival is not worth an event."""
    return any(deal.drives_off_seconds for deal, _ in game.mods.at_dawn)
