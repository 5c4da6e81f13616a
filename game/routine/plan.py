"""Turns what is wanted into what can be done about it now: build, craft, gather or dig."""

from game.content.progression import Measure, Requirement
from game.core import Game
from game.idle.moves import Move, Verb
from game.routine import sources
from game.systems import unlocks
from game.systems.digger import gathering, hand_work
from game.systems.effects.deals import Terms
from game.systems.stores import goods, inventory
from game.systems.works import building, crafts
from game.units import FOOD, WATER, Goods, add_into, ceil_div, multiply_goods


class Plan:
    """Shares the stock among wants. Each claims what is left, so add the most urgent first."""

    def __init__(self, game: Game, kept: Goods, kept_shifts: int) -> None:
        """No move will spend the goods in `kept`, or the last `kept_shifts` shifts."""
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
            self.spare[good] = max(0, goods.in_stock(game, good) - self._reserve(good))
        self.ready: list[Move] = []  # what can be paid for now
        self.to_gather: list[Move] = []
        self.to_dig: Goods = {}  # most urgent first
        self.follows_chosen_goal = True  # whether a dig goal that the player chose comes first
        self.saving_for = ""  # the first building or pickaxe that cannot be paid for yet

    def build(self, key: str) -> None:
        game, entry = self._game, self._game.content.buildings[key]
        if key in self._seen or building.count_built(game, key) >= entry.max_count:
            return
        self._seen.add(key)
        if not self._is_open(entry.needs):
            return
        cost = building.price(game, key)
        # A new machine fills its tank from the stock, which must leave the kept goods too.
        for good, amount in building.first_fill_cost(game, key).items() if self._kept else ():
            if good in self._kept:
                cost[good] = cost.get(good, 0) + amount
        if self.claim(cost):
            self.ready.append(Move(Verb.BUILD, key))
        else:
            self.saving_for = self.saving_for or key

    def craft(self, key: str, amount: int = 1) -> None:
        """Plan to have `amount` of a recipe, counting what is already on order."""
        game, coming = self._game, self._on_order.get(key, 0)
        recipe, is_pick = game.content.recipes[key], key in game.content.picks
        self._on_order[key] = max(0, coming - amount)
        if key in self._seen:
            return
        if is_pick:
            self._seen.add(key)
        if amount <= coming or not self._is_open(recipe.needs):
            return
        missing = crafts.batches_for(game, key, amount - coming)
        batches = min(missing, crafts.free_batches(game, key))
        if self.claim(multiply_goods(recipe.cost, batches)):
            if batches and crafts.has_slot_for(game, key):
                self.ready.append(Move(Verb.CRAFT, key, batches * recipe.amount))
        elif is_pick:
            self.saving_for = self.saving_for or key

    def meet(self, need: Requirement) -> None:
        """Plan to meet a need for a building or a pickaxe. Depth comes of digging anyway."""
        if need.measure is Measure.BUILDING:
            self.build(need.of)
        elif need.measure is Measure.PICK:
            self.craft(need.of)

    def gather(self, forage: str, shifts: int) -> bool:
        """Plan up to that many shifts of gathering, and return whether any can be worked."""
        if shifts := sources.useful_shifts(self._game, forage, min(shifts, self.shifts)):
            self.to_gather.append(Move(Verb.GATHER, forage, shifts))
        return shifts > 0

    def dig(self, material: str, amount: int) -> None:
        if sources.ground_left(self._game, material):
            add_into(self.to_dig, {material: amount})

    def claim(self, cost: Goods) -> bool:
        """Set goods aside, plan to get what is missing, and return whether none is."""
        is_covered = True
        for good, need in cost.items():
            held = self.spare.get(good, 0)
            self.spare[good] = max(0, held - need)
            if held < need:
                is_covered = False
                self._fetch(good, need - held)
        return is_covered

    def can_spare(self, terms: Terms) -> bool:
        """Whether a deal's price leaves what is kept, and enough food and water."""
        return terms.deal.shifts <= self.shifts and all(
            goods.in_stock(self._game, good) - amount >= self._reserve(good)
            for good, amount in terms.costs.items()
        )

    def can_refill(self, load: Goods, loads: int) -> bool:
        """Whether a tank could take some of that many loads without taking what is kept."""
        loads = inventory.times_affordable(self._game, load, loads)
        stock = self._game.save.inventory
        return loads > 0 and all(
            stock[good] - each * loads >= self._reserve(good) for good, each in load.items()
        )

    def _reserve(self, good: str) -> int:
        supplies = self._game.rules.work.min_supplies if good in (FOOD, WATER) else 0
        return max(supplies, self._kept.get(good, 0))

    def _fetch(self, good: str, amount: int) -> None:
        game = self._game
        if good in game.content.recipes:
            self.craft(good, amount)
            return
        if forage := sources.forage_for(game, good):
            shifts = ceil_div(amount, gathering.shift_yield(game, forage) or 1)
            # Only what can run out on the surface is dug for as well.
            if self.gather(forage, shifts) or not game.content.forage[forage].finite:
                return
        if good in game.content.materials:
            self.dig(good, amount)

    def _is_open(self, needs: list[Requirement]) -> bool:
        if need := unlocks.first_unmet(self._game, needs):
            self.meet(need)
        return need is None
