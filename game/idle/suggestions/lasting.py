"""To last: the move that the simulator finds best against the forecast's death."""

from collections.abc import Iterable
from dataclasses import replace

from game.core import Game
from game.idle import try_move
from game.idle.moves import Suggestion
from game.idle.suggestions import blocks, danger, growing, remedies, upkeep, wall_preparation
from game.idle.suggestions.remedies import Remedy
from game.idle.suggestions.steps_to_goal import Errands
from game.units import WHOLE, Goods, scaled

_TRIALS_AT_LEISURE = 2


def to_last(game: Game, errands: Errands) -> Suggestion | None:
    if not danger.is_pressed(game):
        return _at_leisure(game, errands)
    best = rescue(game, errands)
    if best and best.seconds >= game.rules.advice.min_gain_seconds:
        return best
    if danger.is_besieged(game):
        trifle = best if best and _is_spare(best.cost, errands.spare) else None
        return upkeep.provisions(game) or wall_preparation.step(game, errands) or trifle
    return best or upkeep.provisions(game)


def rescue(game: Game, errands: Errands) -> Suggestion | None:
    """The one press that puts the death off furthest, or nearly. None if no press does."""
    options = {remedy.move: remedy for remedy in remedies.propose(game)}
    spare = errands.spare
    if (pick := growing.pick_to_go_deeper(game, errands)) and pick.cost:
        # The mine waits on this pick, so its goods matter more than those of any building.
        spare = {key: held - pick.cost.get(key, 0) for key, held in game.save.inventory.items()}
    if danger.is_besieged(game):
        options |= {remedy.move: remedy for remedy in remedies.raising(game, spare)}
    return _best(game, options.values(), spare, try_move.MIN_SHOWN_SECONDS)


def _at_leisure(game: Game, errands: Errands) -> Suggestion | None:
    """With time in hand, little is tried, and nothing that a building or a pick is waiting for."""
    advice, besieged = game.rules.advice, danger.is_besieged(game)
    is_wary = danger.seconds_left(game) <= advice.wary_seconds
    if step := upkeep.repair(game) or upkeep.provisions(game):
        gain = try_move.time_gained(game, step.move) if is_wary and not besieged else None
        if gain and gain.seconds >= try_move.MIN_SHOWN_SECONDS:
            return replace(step, seconds=gain.seconds, at_least=gain.at_least)
        return step
    if not is_wary:
        return _untried_wall(game, errands) if besieged else None
    if besieged:
        options = _spare_blocks(game, errands)
    else:
        options = [remedy for remedy in remedies.propose(game) if not remedy.cost]
    for remedy in options[:_TRIALS_AT_LEISURE]:
        if step := _best(game, [remedy], errands.spare, advice.min_gain_seconds):
            return step
    return wall_preparation.step(game, errands) if besieged else None


def _spare_blocks(game: Game, errands: Errands) -> list[Remedy]:
    """The likeliest first."""
    meant = blocks.meant_for_the_wall(game)
    stock = {key: held for key, held in errands.spare.items() if key in meant}
    return sorted(remedies.raising(game, stock), key=lambda remedy: -remedy.hope)


def _untried_wall(game: Game, errands: Errands) -> Suggestion | None:
    """Too far off to be worth a trial, so it shows no time, and leaves the villagers their part."""
    orders = game.save.standing_orders
    for remedy in _spare_blocks(game, errands):
        is_theirs = orders.unlocked and remedy.move.subject in orders.materials
        if remedy.hope >= game.rules.advice.good_wall_seconds and not is_theirs:
            return Suggestion(remedy.move, remedy.cost)
    return None


def _is_spare(cost: Goods, spare: Goods) -> bool:
    """Whether no building or pick is waiting for any of it."""
    return all(spare.get(good, 0) >= amount for good, amount in cost.items())


def _best(game: Game, options: Iterable[Remedy], spare: Goods, least: int) -> Suggestion | None:
    """The likeliest are tried first, and none that could hardly beat the best so far.

    One that takes goods which are spoken for has to be clearly better than one that does not.
    """
    nearly = game.rules.advice.nearly_as_good

    def weight(remedy: Remedy) -> int:
        return WHOLE if _is_spare(remedy.cost, spare) else nearly

    best, score = None, 0
    for remedy in sorted(options, key=lambda remedy: -remedy.hope * weight(remedy)):
        if remedy.hope < least or (best and scaled(remedy.hope, nearly) <= best.seconds):
            continue
        gain = try_move.time_gained(game, remedy.move)
        if gain and gain.seconds >= least and gain.seconds * weight(remedy) > score:
            best = Suggestion(remedy.move, remedy.cost, gain.seconds, at_least=gain.at_least)
            score = gain.seconds * weight(remedy)
    return best
