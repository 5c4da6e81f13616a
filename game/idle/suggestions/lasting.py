"""Suggests how to survive longer: simulates candidate moves, and picks the best."""

from collections.abc import Iterable
from dataclasses import replace

from game.core import Game
from game.grid import STRATUM_ROWS
from game.idle import try_move
from game.idle.moves import THE_WALL, Move, Suggestion, Verb
from game.idle.suggestions import blocks, danger, growing, remedies, sources, upkeep
from game.idle.suggestions.remedies import Remedy
from game.idle.suggestions.steps_to_goal import Errands
from game.state.digger import DEEPER
from game.systems.digger import hand_work
from game.units import WHOLE, Goods, scaled

_MAX_SIMULATED_IF_NOT_PRESSED = 2
_MAX_SIMULATED_FOR_TWO_FRONTS = 2


def to_last(game: Game, errands: Errands) -> Suggestion | None:
    if not danger.is_death_near(game):
        return _if_not_pressed(game, errands)
    best = rescue(game, errands)
    if best and best.seconds >= game.rules.advice.min_gain_seconds:
        return best
    if danger.is_breach_forecast(game):
        small_gain = best if best and _is_spare(best.cost, errands.spare) else None
        return upkeep.provisions(game) or _prepare_wall(game, errands) or small_gain
    return best or upkeep.provisions(game)


def rescue(game: Game, errands: Errands) -> Suggestion | None:
    """Return the single move that delays the death most, or nearly so. None if no move does."""
    options = {remedy.move: remedy for remedy in remedies.propose(game)}
    spare = errands.spare
    if (pick := growing.pick_to_go_deeper(game, errands)) and pick.cost:
        # The mine waits on this pick, so its goods matter more than those of any building.
        spare = {key: held - pick.cost.get(key, 0) for key, held in game.save.inventory.items()}
    if danger.is_breach_forecast(game):
        options |= {remedy.move: remedy for remedy in remedies.raising(game, spare)}
    return _best(game, options.values(), spare, try_move.MIN_SHOWN_SECONDS)


def _if_not_pressed(game: Game, errands: Errands) -> Suggestion | None:
    """While death is far off, simulate few moves, and use only goods that are not claimed."""
    advice, besieged = game.rules.advice, danger.is_breach_forecast(game)
    is_wary = danger.seconds_left(game) <= advice.wary_seconds
    if step := upkeep.repair(game) or upkeep.provisions(game):
        gain = try_move.time_gained(game, step.move) if is_wary and not besieged else None
        if gain and gain.seconds >= try_move.MIN_SHOWN_SECONDS:
            return replace(step, seconds=gain.seconds, at_least=gain.at_least)
        return step
    if not is_wary:
        return _unsimulated_wall(game, errands) if besieged else None
    if besieged:
        options = _spare_blocks(game, errands)
    else:
        options = [remedy for remedy in remedies.propose(game) if not remedy.cost]
    for remedy in options[:_MAX_SIMULATED_IF_NOT_PRESSED]:
        if step := _best(game, [remedy], errands.spare, advice.min_gain_seconds):
            return step
    return _prepare_wall(game, errands) if besieged else None


def _spare_blocks(game: Game, errands: Errands, divisor: int = 1) -> list[Remedy]:
    """Return the moves that build wall from 1/`divisor` of the unclaimed goods, best first."""
    meant = blocks.meant_for_the_wall(game)
    stock = {key: held // divisor for key, held in errands.spare.items() if key in meant}
    return sorted(remedies.raising(game, stock), key=lambda remedy: -remedy.hope)


def _unsimulated_wall(game: Game, errands: Errands) -> Suggestion | None:
    """Suggest building wall, from materials that the villagers do not build with."""
    orders = game.save.standing_orders
    for remedy in _spare_blocks(game, errands):
        villagers_use_it = orders.unlocked and remedy.move.subject in orders.materials
        if remedy.hope >= game.rules.advice.good_wall_seconds and not villagers_use_it:
            return Suggestion(remedy.move, remedy.cost)
    return None


def _is_spare(cost: Goods, spare: Goods) -> bool:
    return all(spare.get(good, 0) >= amount for good, amount in cost.items())


def _best(game: Game, options: Iterable[Remedy], spare: Goods, min_gain: int) -> Suggestion | None:
    """Return the option that gains most time, skipping any that could hardly beat the best so far.

    One that takes claimed goods has to be clearly better than one that does not.
    """
    nearly = game.rules.advice.nearly_as_good  # in permille

    def weight(remedy: Remedy) -> int:
        return WHOLE if _is_spare(remedy.cost, spare) else nearly

    best, score = None, 0
    for remedy in sorted(options, key=lambda remedy: -remedy.hope * weight(remedy)):
        if remedy.hope < min_gain or (best and scaled(remedy.hope, nearly) <= best.seconds):
            continue
        gain = try_move.time_gained(game, remedy.move)
        if gain and gain.seconds >= min_gain and gain.seconds * weight(remedy) > score:
            best = Suggestion(remedy.move, remedy.cost, gain.seconds, at_least=gain.at_least)
            score = gain.seconds * weight(remedy)
    return best


def _prepare_wall(game: Game, errands: Errands) -> Suggestion | None:
    """When no single move buys much time, return a step towards one that will."""
    pick = next((step for step in errands.ready if step.move.subject in game.content.picks), None)
    if pick and not game.save.picks:
        return pick
    return (
        _first_of_two_fronts(game, errands)
        or (None if game.save.tasks.tiles else _quarry(game, errands))
        or growing.grave(game)
        or next((step for step in errands.ready if step.towards == THE_WALL), None)
        or _gather_rocks(game, errands)
        or _quarry(game, errands)
    )


def _first_of_two_fronts(game: Game, errands: Errands) -> Suggestion | None:
    """Suggest half of the blocks for one of two walls, if building both would gain time."""
    if len(game.save.maw.fronts) == 1:
        return None
    for half in _spare_blocks(game, errands, divisor=2)[:_MAX_SIMULATED_FOR_TWO_FRONTS]:
        gain = try_move.time_gained(game, half.move, half.move)
        if gain and gain.seconds >= game.rules.advice.min_gain_seconds:
            return Suggestion(half.move, half.cost, towards=THE_WALL)
    return None


def _gather_rocks(game: Game, errands: Errands) -> Suggestion | None:
    """Suggest gathering surface rocks, which make better wall until the shaft is below the soil."""
    if game.run.depth_reached >= STRATUM_ROWS:
        return None
    for key, forage in game.content.forage.items():
        if forage.finite and (worked := sources.useful_shifts(game, key, _shifts(game, errands))):
            return Suggestion(Move(Verb.GATHER, key, worked), towards=THE_WALL)
    return None


def _quarry(game: Game, errands: Errands) -> Suggestion | None:
    """Suggest digging for blocks. Unless death is near, follow the suggestion for growth."""
    shifts, tasks = _shifts(game, errands), game.save.tasks
    if not danger.is_death_near(game):
        digging = growing.dig(game, errands, shifts)
        return digging and replace(digging, towards=digging.towards or THE_WALL)
    is_rock = tasks.goal in game.rules.walls.plain_materials
    goal = tasks.goal if is_rock and sources.ground_left(game, tasks.goal) else DEEPER
    if (shifts or not tasks.tiles) and sources.ground_left(game, goal):
        return Suggestion(Move(Verb.DIG, goal, shifts), towards=THE_WALL)
    return None


def _shifts(game: Game, errands: Errands) -> int:
    """Return the shifts to spend. Unless death is near, keep those that the next building needs."""
    shifts = hand_work.shifts_left(game)
    kept = 0 if danger.is_death_near(game) else sum(foray.move.amount for foray in errands.forays)
    return min(shifts, max(1, shifts - kept))
