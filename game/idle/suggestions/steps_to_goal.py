"""From something wanted to what can be done about it now: build, craft, gather or dig."""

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
    """Something to dig for."""

    goal: str
    amount: int = 0
    towards: str = ""


class Errands:
    """Wants are added most urgent first, and each claims its share of the stores in turn."""

    def __init__(self, game: Game, shunned: frozenset[str] = frozenset()) -> None:
        self._game = game
        self._seen = set(shunned)
        self._coming = {
            key: crafts.yield_of(game, key, order.batches)
            for key, order in game.save.crafts_underway.items()
        }
        self.spare = dict(game.save.inventory)  # what no want has claimed
        self.ready: list[Suggestion] = []  # to build or craft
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
        """What is already on order counts."""
        game, coming = self._game, self._coming.get(key, 0)
        recipe = game.content.recipes[key]
        self._coming[key] = max(0, coming - amount)
        if key in game.content.picks:
            if key in self._seen:
                return
            self._seen.add(key)
        if amount <= coming or not self._is_open(recipe.needs, towards or key):
            return
        room = crafts.free_batches(game, key)
        batches = min(crafts.batches_for(game, key, amount - coming), room)
        cost = multiply_goods(recipe.cost, batches)
        if batches and self.claim(cost, towards or key) and crafts.has_slot_for(game, key):
            move = Move(Verb.CRAFT, key, batches * recipe.amount)
            _add(self.ready, Suggestion(move, cost, towards=towards), room * recipe.amount)

    def meet(self, need: Requirement, towards: str = "") -> None:
        """Other measures come with time."""
        if need.measure is Measure.BUILDING:
            self.build(need.of, towards)
        elif need.measure is Measure.PICK:
            self.craft(need.of, towards=towards)
        elif need.measure is Measure.DEPTH and sources.can_reach(self._game, need.at_least):
            self.seams.append(Seam(DEEPER, towards=towards))

    def claim(self, cost: Goods, towards: str) -> bool:
        """Set a cost aside, see to what is missing, and say whether it is all there."""
        whole = True
        for good, need in cost.items():
            held = self.spare.get(good, 0)
            self.spare[good] = max(0, held - need)
            if held < need:
                whole = False
                self._fetch(good, need - held, towards)
        return whole

    def _fetch(self, good: str, amount: int, towards: str) -> None:
        game = self._game
        if good in game.content.recipes:
            self.craft(good, amount, towards)
        elif (forage := sources.forage_for(game, good)) and (
            most := sources.useful_shifts(game, forage, hand_work.shifts_left(game))
        ):
            shifts = ceil_div(amount, gathering.shift_yield(game, forage) or 1)
            move = Move(Verb.GATHER, forage, min(shifts, most))
            _add(self.forays, Suggestion(move, towards=towards), most)
        elif not _grows_back(game, forage) and sources.ground_left(game, good):
            self.seams.append(Seam(good, amount, towards))

    def _is_open(self, needs: list[Requirement], towards: str) -> bool:
        if need := unlocks.first_unmet(self._game, needs):
            self.meet(need, towards)
        return need is None


def _grows_back(game: Game, forage: str | None) -> bool:
    """What can always be gathered waits for a shift, and does not turn the queue from its way."""
    return forage is not None and not game.content.forage[forage].finite


def _add(steps: list[Suggestion], step: Suggestion, most: int) -> None:
    """Two wants of the same thing make one press, if one press can do that much."""
    for index, earlier in enumerate(steps):
        if earlier.move.subject == step.move.subject:
            if (amount := earlier.move.amount + step.move.amount) <= most:
                add_into(step.cost, earlier.cost)
                move = Move(step.move.verb, step.move.subject, amount)
                steps[index] = Suggestion(move, step.cost, towards=earlier.towards)
            return
    steps.append(step)
