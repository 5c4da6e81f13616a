"""Suggests the offering (a payment) that the current omen (a timed event) asks for."""

from game.core import Game
from game.idle.moves import Move, Suggestion, Verb
from game.idle.suggestions.steps_to_goal import Errands
from game.state.siege import OmenWork
from game.systems.effects import deals
from game.systems.omens import trials
from game.systems.stores import goods
from game.units import FOOD, WATER


def offering(game: Game) -> Suggestion | None:
    """Return the offering if it can be made now."""
    trial, terms = game.save.omens.trial, trials.open_offering(game)
    if not (trial and terms and deals.can_pay(game, terms)):
        return None
    return Suggestion(Move(Verb.OFFER, trial.id), terms.costs)


def first_offering(game: Game, errands: Errands) -> Suggestion | None:
    """Suggest a begun omen's first offering, from unclaimed goods or half the food or water."""
    trial = game.save.omens.trial
    if not (trial and trials.has_begun(game, trial)) or trial.done.get(OmenWork.OFFERED):
        return None
    if not (step := offering(game)):
        return None
    for good, amount in step.cost.items():
        is_supply = good in (FOOD, WATER)
        spare = goods.in_stock(game, good) // 2 if is_supply else errands.spare.get(good, 0)
        if spare < amount:
            return None
    return step
