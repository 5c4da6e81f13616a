"""To last: the move that the simulator finds best against the forecast's death."""

from collections.abc import Iterable
from dataclasses import replace

from game.core import Game
from game.idle import foresight
from game.idle.moves import Suggestion
from game.idle.suggestions import blocks, groundwork, outlook, remedies, upkeep
from game.idle.suggestions.errands import Errands
from game.idle.suggestions.remedies import Remedy
from game.units import WHOLE, Goods, scaled

_TRIALS_AT_LEISURE = 2


def to_last(game: Game, errands: Errands) -> Suggestion | None:
    if not outlook.is_in_peril(game):
        return _at_leisure(game, errands)
    best = rescue(game, errands)
    if best and best.seconds >= game.rules.advice.least_gain_seconds:
        return best
    if outlook.is_besieged(game):
        return upkeep.provisions(game) or groundwork.step(game, errands) or best
    return best or upkeep.provisions(game)


def rescue(game: Game, errands: Errands) -> Suggestion | None:
    """The one press that puts the death off furthest, or nearly. None if no press does."""
    options = {remedy.move: remedy for remedy in remedies.propose(game)}
    if outlook.is_besieged(game):
        options |= {remedy.move: remedy for remedy in remedies.raising(game, errands.spare)}
    return _best(game, options.values(), errands.spare, foresight.LEAST_TOLD_SECONDS)


def _at_leisure(game: Game, errands: Errands) -> Suggestion | None:
    """With time in hand, little is tried, and nothing that a building or a pick is waiting for."""
    advice, besieged = game.rules.advice, outlook.is_besieged(game)
    if step := upkeep.repair(game) or upkeep.provisions(game):
        gain = None if besieged else foresight.gain(game, step.move)
        if gain and gain.seconds >= foresight.LEAST_TOLD_SECONDS:
            return replace(step, seconds=gain.seconds, at_least=gain.at_least)
        return step
    if game.save.forecast.death_at is None:
        return None
    if besieged:
        meant = blocks.meant_for_the_wall(game)
        stock = {key: held for key, held in errands.spare.items() if key in meant}
        options = sorted(remedies.raising(game, stock), key=lambda remedy: -remedy.hope)
    else:
        options = [remedy for remedy in remedies.propose(game) if not remedy.cost]
    for remedy in options[:_TRIALS_AT_LEISURE]:
        if step := _best(game, [remedy], errands.spare, advice.least_gain_seconds):
            return step
    is_wary = besieged and outlook.seconds_left(game) <= advice.wary_seconds
    return groundwork.step(game, errands) if is_wary else None


def _best(game: Game, options: Iterable[Remedy], spare: Goods, least: int) -> Suggestion | None:
    """The likeliest are tried first, and none that could hardly beat the best so far.

    One that takes goods which are spoken for has to be clearly better than one that does not.
    """
    nearly = game.rules.advice.nearly_as_good

    def weight(remedy: Remedy) -> int:
        is_spare = all(spare.get(good, 0) >= amount for good, amount in remedy.cost.items())
        return WHOLE if is_spare else nearly

    best, score = None, 0
    for remedy in sorted(options, key=lambda remedy: -remedy.hope * weight(remedy)):
        if remedy.hope < least or (best and scaled(remedy.hope, nearly) <= best.seconds):
            continue
        gain = foresight.gain(game, remedy.move)
        if gain and gain.seconds >= least and gain.seconds * weight(remedy) > score:
            best = Suggestion(remedy.move, remedy.cost, gain.seconds, at_least=gain.at_least)
            score = gain.seconds * weight(remedy)
    return best
