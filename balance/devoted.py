"""The devoted scripted player, who visits six times a day and plans ahead.

It knows the game's tables, but sees no hidden tile. Each field controls one habit, so comparing two
players that differ in one field measures what that habit is worth. Its plan is an `Errands`: the
goods reserved for each purpose, and what to build, craft, gather and dig (its `seams`) next.
"""

from dataclasses import dataclass

from balance.playthrough import REAL_DAY, Player, Playthrough
from balance.strategies import (
    digging,
    feats,
    heirs,
    omens,
    refuge,
    relics,
    scout_and_hollow,
    tales,
    wall,
)
from game.core import Game
from game.idle import moves
from game.idle.suggestions import goals, upkeep
from game.idle.suggestions.steps_to_goal import Errands
from game.systems import unlocks
from game.systems.digger import graves, hand_work
from game.systems.mine import ritual
from game.systems.people import elder_goals, scout
from game.systems.people.scout import Offer
from game.systems.stores import goods
from game.systems.works import building, machines
from game.units import GOLD, HOUR, multiply_goods

VISIT_HOURS = (0, 3, 6, 9, 12, 16)  # hours into each real day

_WORTH_DUPLICATING = frozenset({"smelter", "forge", "wood_drill", "coal_drill", "excavator"})
_MAX_PROJECTS = 2  # buildings saved up for at a time
_SPARE_LOADS = 8  # loads of a machine's fuel that must be in store before it builds another


@dataclass(frozen=True, kw_only=True)
class Devoted(Player):
    avoids: frozenset[str] = frozenset()  # buildings, picks and wall materials that it never uses
    chambers: int = 3  # how many it enters on each expedition into the cave Black Hollow
    visit_hours: tuple[int, ...] = VISIT_HOURS
    answers_omens: bool = True  # does the work that omens (timed events) ask for
    uses_feat: bool = True  # uses the special action of its character class
    keeps_worst_relics: bool = False  # picks the worst of each offer of permanent modifiers
    retires: bool = True  # retires its character in favour of an heir when that pays
    evacuation_day: int | None = None  # when it starts to save the villagers; None waits for danger
    uses_side_activities: bool = True  # expeditions, trading, and tales (story choices)

    def next_visit(self, play: Playthrough) -> int:
        return self.visit_after(play.now)

    def visit_after(self, now: int) -> int:
        """Return the next of `visit_hours` after `now`, in real seconds since the start."""
        day, second = divmod(now, REAL_DAY)
        hours = (*self.visit_hours, 24 + self.visit_hours[0])
        return day * REAL_DAY + next(hour * HOUR for hour in hours if hour * HOUR > second)

    def visit(self, play: Playthrough) -> None:
        self._play_routine(play)
        # Retire only after spending the stores, since the heir loses a share of them.
        if self.wants_to_retire(play):
            heirs.retire_to_best_heir(play)
            self._play_routine(play)
        chambers = self.chambers
        if self.answers_omens:
            chambers = omens.chambers_to_explore(play.game, chambers)
        has_explored = self.uses_side_activities and scout_and_hollow.explore(play, chambers)
        if has_explored and not play.game.run.is_dead:
            self._play_routine(play)

    def wants_to_retire(self, play: Playthrough) -> bool:
        return self.retires and heirs.retiring_pays(play.game)

    def trade(self, play: Playthrough) -> None:
        """Sell unreserved goods to the scout (a trader). Buy what walls, picks or machines use."""
        game, content = play.game, play.game.content
        if not scout.offers(game):
            return
        used = {key for key, material in content.materials.items() if material.wall_hp}
        used |= {good for key in game.save.machines for good in content.buildings[key].load}
        for key in (*wall.refinements(game, self.avoids), *content.picks):
            used.update(content.recipes[key].cost if key in content.recipes else ())
        errands = self._plan(game)
        reserved = {
            good: held - errands.spare.get(good, 0) for good, held in game.save.inventory.items()
        }

        def is_wanted(offer: Offer) -> bool:
            ((taken, amount),) = offer.takes.items()
            is_spare = goods.in_stock(game, taken) - reserved.get(taken, 0) >= amount
            return is_spare and (taken != GOLD or not used.isdisjoint(offer.gives))

        scout_and_hollow.trade(play, is_wanted)

    def _play_routine(self, play: Playthrough) -> None:
        feats.choose_perks(play)
        for_souls = self.evacuation_day is not None
        relics.keep_by_value(play, worst=self.keeps_worst_relics, for_souls=for_souls)
        _do_upkeep(play)
        if self.evacuation_day is None:
            refuge.evacuate_when_losing(play)
        else:
            refuge.evacuate_on_day(play, self.evacuation_day)
        if self.uses_feat:
            feats.use_feat(play)
        if self.uses_side_activities:
            tales.answer_best(play)
            self.trade(play)
        if self.answers_omens:
            omens.answer(play)
        errands = self._work(play)
        if hand_work.shifts_left(play.game):
            digging.dig_by_hand(play, errands.seams)
            errands = self._work(play)
        digging.plan_queue(play, errands.seams)
        self.defend(play, errands)

    def defend(self, play: Playthrough, errands: Errands) -> None:
        wall.defend(play, errands.spare, self.avoids)

    def _work(self, play: Playthrough) -> Errands:
        """Build, craft and gather until nothing more can be done, and return the final plan."""
        while True:
            errands = self._plan(play.game)
            if not (steps := errands.ready or errands.forays):
                return errands
            play.do(moves.make, steps[0].move)

    def _plan(self, game: Game) -> Errands:
        errands = Errands(game, self.avoids)
        goals.spare_pick(game, errands)
        goals.firewood(game, errands)
        if goal := elder_goals.current_goal(game):
            errands.meet(game.content.goals[goal].needs)
        goals.supplies(game, errands)
        goals.housing(game, errands)
        goals.better_pick(game, errands)
        for key in self._worth_building(game)[:_MAX_PROJECTS]:
            errands.build(key)
        if _ritual_is_due(game):
            errands.claim(ritual.price(game), "ritual")
        _stock_fuel(game, errands)
        if self.uses_feat:
            feats.reserve_materials(game, errands)
        if self.answers_omens:
            omens.prepare(game, errands)
        return errands

    def _worth_building(self, game: Game) -> list[str]:
        """List the buildings that it may add and can crew, best (last in the table) first."""
        buildings, built = game.content.buildings, game.save.machines
        idle_crew = machines.available_workers(game)
        idle_crew -= sum(buildings[key].crew * machine.count for key, machine in built.items())
        return [
            key
            for key, entry in reversed(buildings.items())
            if (key not in built or (key in _WORTH_DUPLICATING and _has_fuel_for(game, key)))
            and key not in self.avoids
            and entry.crew <= max(0, idle_crew)
            and building.can_add(game, key)
            and (game.rules.ritual.dose not in entry.makes or goals.needs_doses(game))
        ]


def _do_upkeep(play: Playthrough) -> None:
    game = play.game
    if game.save.gravestones and hand_work.shifts_left(game):
        play.do(graves.recover)
    if _ritual_is_due(game) and not goods.lacking(game, ritual.price(game)):
        play.do(ritual.perform)
    if step := upkeep.repair(game):
        play.do(moves.make, step.move)
    play.manager.renew_stale_forecast()
    if step := upkeep.provisions(game):
        play.do(moves.make, step.move)
        play.manager.renew_forecast()


def _has_fuel_for(game: Game, key: str) -> bool:
    return not goods.lacking(game, multiply_goods(game.content.buildings[key].load, _SPARE_LOADS))


def _ritual_is_due(game: Game) -> bool:
    """Whether to perform a ritual, which adds rare ore. A third would take too long to pay for."""
    performed, is_cooling_down = game.run.astrolabe_uses, game.save.village.ritual_days > 0
    return performed < 2 and not is_cooling_down and unlocks.are_met(game, game.rules.ritual.needs)


def _stock_fuel(game: Game, errands: Errands) -> None:
    """Reserve two loads of fuel for each machine, for the automatic refill at dawn."""
    for key, machine in game.save.machines.items():
        entry = game.content.buildings[key]
        if machine.working and entry.makes:
            errands.claim({good: 2 * n * machine.working for good, n in entry.load.items()}, key)
