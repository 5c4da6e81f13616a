"""Turns what is wanted into what can be done about it now: build, craft, gather or dig."""

from dataclasses import dataclass

from game.content.progression import Measure, Requirement
from game.core import Game
from game.idle.moves import Move, Verb
from game.routine import sources
from game.state.digger import DEEPER
from game.systems import unlocks
from game.systems.digger import gathering, hand_work
from game.systems.effects.deals import Terms
from game.systems.stores import goods, inventory
from game.systems.works import building, crafts
from game.units import FOOD, WATER, Goods, ceil_div, multiply_goods

THE_WALL, THE_FIRES, THE_OMEN = "wall", "fires", "omen"


@dataclass(slots=True)
class Step:
    move: Move
    towards: str = ""  # the building or recipe that it is for, or one of the three names above


@dataclass(slots=True)
class Seam:
    """Something to dig for: `amount` of the material `goal`. Zero means as much as there is."""

    goal: str
    amount: int = 0
    towards: str = ""


class Plan:
    """Shares the stock among wants. Each claims what is left, so add the most urgent first."""

    def __init__(self, game: Game, kept: Goods, kept_shifts: int) -> None:
        """No step will spend the goods in `kept`, or the last `kept_shifts` shifts."""
        self._game, self._kept = game, kept
        self._seen: set[str] = set()  # buildings and pickaxes that are already planned for
        self._on_order = {
            key: crafts.yield_of(game, key, order.batches)
            for key, order in game.save.crafts_underway.items()
        }
        self.shifts = max(0, hand_work.shifts_left(game) - kept_shifts)  # that may be spent
        self.urgent_shifts = self.shifts  # the same, even once `shifts` are being saved up
        self.spare = {key: max(0, n - kept.get(key, 0)) for key, n in game.save.inventory.items()}
        for good in FOOD, WATER:
            reserve = max(kept.get(good, 0), game.rules.work.min_supplies)
            self.spare[good] = max(0, goods.in_stock(game, good) - reserve)
        self.ready: list[Step] = []  # buildings and crafts that can be paid for now
        self.to_gather: list[Step] = []
        self.to_dig: list[Seam] = []
        self.follows_chosen_goal = True  # whether a dig goal that the player chose comes first
        self.saving_for = ""  # the first building or pickaxe that cannot be paid for yet

    def build(self, key: str, towards: str = "") -> None:
        game, entry = self._game, self._game.content.buildings[key]
        if key in self._seen or building.count_built(game, key) >= entry.max_count:
            return
        self._seen.add(key)
        if not self._is_open(entry.needs, towards or key):
            return
        cost = building.price(game, key)
        # A new machine fills its tank from the stock, which must leave the kept goods too.
        for good, amount in building.first_fill_cost(game, key).items() if self._kept else ():
            if good in self._kept:
                cost[good] = cost.get(good, 0) + amount
        if self.claim(cost, key):
            self.ready.append(Step(Move(Verb.BUILD, key), towards))

    def craft(self, key: str, amount: int = 1, towards: str = "") -> None:
        """Plan to have `amount` of a recipe, counting what is already on order."""
        game, coming = self._game, self._on_order.get(key, 0)
        recipe = game.content.recipes[key]
        self._on_order[key] = max(0, coming - amount)
        if key in game.content.picks:
            if key in self._seen:
                return
            self._seen.add(key)
        if amount <= coming or not self._is_open(recipe.needs, towards or key):
            return
        batches = min(
            crafts.batches_for(game, key, amount - coming), crafts.free_batches(game, key)
        )
        cost = multiply_goods(recipe.cost, batches)
        if batches and self.claim(cost, towards or key) and crafts.has_slot_for(game, key):
            self.ready.append(Step(Move(Verb.CRAFT, key, batches * recipe.amount), towards))

    def meet(self, need: Requirement, towards: str = "") -> None:
        """Plan to meet a need for a building, a pickaxe or a depth. Ignore any other need."""
        if need.measure is Measure.BUILDING:
            self.build(need.of, towards)
        elif need.measure is Measure.PICK:
            self.craft(need.of, towards=towards)
        elif need.measure is Measure.DEPTH and sources.can_reach(self._game, need.at_least):
            self.to_dig.append(Seam(DEEPER, towards=towards))

    def gather(self, forage: str, shifts: int, towards: str) -> bool:
        """Plan up to that many shifts of gathering, and return whether any can be worked."""
        if shifts := sources.useful_shifts(self._game, forage, min(shifts, self.shifts)):
            self.to_gather.append(Step(Move(Verb.GATHER, forage, shifts), towards))
        return shifts > 0

    def claim(self, cost: Goods, towards: str) -> bool:
        """Set goods aside, plan to get what is missing, and return whether none is."""
        content, is_covered = self._game.content, True
        for good, need in cost.items():
            held = self.spare.get(good, 0)
            self.spare[good] = max(0, held - need)
            if held < need:
                is_covered = False
                self._fetch(good, need - held, towards)
        is_new = towards in content.picks or (
            towards in content.buildings and towards in self._seen
        )
        if is_new and not is_covered and not self.saving_for:
            self.saving_for = towards
        return is_covered

    def can_spare(self, terms: Terms) -> bool:
        """Whether a deal's price leaves what is kept, and enough food and water."""
        game = self._game
        for good, amount in terms.costs.items():
            reserve = game.rules.work.min_supplies if good in (FOOD, WATER) else 0
            if goods.in_stock(game, good) - amount < max(reserve, self._kept.get(good, 0)):
                return False
        return terms.deal.shifts <= self.shifts

    def can_refill(self, load: Goods, loads: int) -> bool:
        """Whether a tank could take some of that many loads without taking what is kept."""
        loads = inventory.times_affordable(self._game, load, loads)
        stock = self._game.save.inventory
        return loads > 0 and all(
            stock[good] - each * loads >= self._kept.get(good, 0) for good, each in load.items()
        )

    def _fetch(self, good: str, amount: int, towards: str) -> None:
        game = self._game
        if good in game.content.recipes:
            self.craft(good, amount, towards)
            return
        if forage := sources.forage_for(game, good):
            shifts = ceil_div(amount, gathering.shift_yield(game, forage) or 1)
            # Only what can run out on the surface is dug for as well.
            if self.gather(forage, shifts, towards) or not game.content.forage[forage].finite:
                return
        if good in game.content.materials and sources.ground_left(game, good):
            self.to_dig.append(Seam(good, amount, towards))

    def _is_open(self, needs: list[Requirement], towards: str) -> bool:
        if need := unlocks.first_unmet(self._game, needs):
            self.meet(need, towards)
        return need is None
