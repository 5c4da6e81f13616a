"""Turns something wanted into what can be done about it now: build, craft, gather or dig."""

from dataclasses import dataclass

from game.content.progression import Measure, Requirement
from game.core import Game
from game.idle.moves import Move, Suggestion, Verb
from game.idle.suggestions import sources
from game.state.digger import DEEPER
from game.systems import unlocks
from game.systems.digger import gathering, hand_work
from game.systems.works import building, crafts
from game.units import Goods, add_into, ceil_div, multiply_goods


@dataclass(frozen=True, slots=True)
class Seam:
    """Something to dig for: `amount` of the material `goal`, needed for the id in `towards`."""

    goal: str
    amount: int = 0
    towards: str = ""


class Errands:
    """The steps towards a list of goals. Each goal claims stock, so add the most urgent first."""

    def __init__(self, game: Game, avoided: frozenset[str] = frozenset()) -> None:
        self._game = game
        self._seen = set(avoided)  # buildings and pickaxes to add no more steps for
        self._on_order = {
            key: crafts.yield_of(game, key, order.batches)
            for key, order in game.save.crafts_underway.items()
        }
        self.spare = dict(game.save.inventory)  # what no goal has claimed
        self.ready: list[Suggestion] = []  # buildings and crafts that can be paid for now
        self.forays: list[Suggestion] = []  # to gather
        self.seams: list[Seam] = []

    def build(self, key: str, towards: str = "") -> None:
        entry = self._game.content.buildings[key]
        if key in self._seen or building.count_built(self._game, key) >= entry.max_count:
            return
        self._seen.add(key)
        if self._is_open(entry.needs, towards or key):
            cost = building.price(self._game, key)
            if self.claim(cost, key):
                self.ready.append(Suggestion(Move(Verb.BUILD, key), cost, towards=towards))

    def craft(self, key: str, amount: int = 1, towards: str = "") -> None:
        """Add the steps to have `amount` of a recipe, counting what is already on order."""
        game, coming = self._game, self._on_order.get(key, 0)
        recipe = game.content.recipes[key]
        self._on_order[key] = max(0, coming - amount)
        if key in game.content.picks:
            if key in self._seen:
                return
            self._seen.add(key)
        if amount <= coming or not self._is_open(recipe.needs, towards or key):
            return
        free_batches = crafts.free_batches(game, key)
        batches = min(crafts.batches_for(game, key, amount - coming), free_batches)
        cost = multiply_goods(recipe.cost, batches)
        if batches and self.claim(cost, towards or key) and crafts.has_slot_for(game, key):
            move = Move(Verb.CRAFT, key, batches * recipe.amount)
            _add(self.ready, Suggestion(move, cost, towards=towards), free_batches * recipe.amount)

    def meet(self, need: Requirement, towards: str = "") -> None:
        """Add the steps to meet a need for a building, a pickaxe or a depth. Ignore others."""
        if need.measure is Measure.BUILDING:
            self.build(need.of, towards)
        elif need.measure is Measure.PICK:
            self.craft(need.of, towards=towards)
        elif need.measure is Measure.DEPTH and sources.can_reach(self._game, need.at_least):
            self.seams.append(Seam(DEEPER, towards=towards))

    def claim(self, cost: Goods, towards: str) -> bool:
        """Set a cost aside, add steps to get what is missing, and return whether none is."""
        is_covered = True
        for good, need in cost.items():
            held = self.spare.get(good, 0)
            self.spare[good] = max(0, held - need)
            if held < need:
                is_covered = False
                self._fetch(good, need - held, towards)
        return is_covered

    def _fetch(self, good: str, amount: int, towards: str) -> None:
        game = self._game
        if good in game.content.recipes:
            self.craft(good, amount, towards)
        elif (forage := sources.forage_for(game, good)) and (
            max_amount := sources.useful_shifts(game, forage, hand_work.shifts_left(game))
        ):
            shifts = ceil_div(amount, gathering.shift_yield(game, forage) or 1)
            move = Move(Verb.GATHER, forage, min(shifts, max_amount))
            _add(self.forays, Suggestion(move, towards=towards), max_amount)
        elif not _grows_back(game, forage) and sources.ground_left(game, good):
            self.seams.append(Seam(good, amount, towards))

    def _is_open(self, needs: list[Requirement], towards: str) -> bool:
        if need := unlocks.first_unmet(self._game, needs):
            self.meet(need, towards)
        return need is None


def _grows_back(game: Game, forage: str | None) -> bool:
    """Whether this can always be gathered, so that it is never worth digging for."""
    return forage is not None and not game.content.forage[forage].finite


def _add(steps: list[Suggestion], step: Suggestion, max_amount: int) -> None:
    """Append a step, or merge it into one on its subject. Drop it if that passes `max_amount`."""
    for index, earlier in enumerate(steps):
        if earlier.move.subject == step.move.subject:
            if (amount := earlier.move.amount + step.move.amount) <= max_amount:
                add_into(step.cost, earlier.cost)
                move = Move(step.move.verb, step.move.subject, amount)
                steps[index] = Suggestion(move, step.cost, towards=earlier.towards)
            return
    steps.append(step)
