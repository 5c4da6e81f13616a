"""The devoted player: six visits a day, and a plan. It knows the tables, but no hidden tile."""

from dataclasses import dataclass

from game.balance import (
    antiquary,
    augury,
    exodus,
    hearsay,
    masonry,
    prowess,
    shaft,
    succession,
    ventures,
)
from game.balance.playthrough import REAL_DAY, Player, Playthrough
from game.core import Game
from game.idle.suggestions import upkeep, wants
from game.idle.suggestions.errands import Errands
from game.systems import unlocks
from game.systems.digger import graves, hands
from game.systems.mine import ritual
from game.systems.people import council, scout
from game.systems.people.scout import Offer
from game.systems.stores import goods
from game.systems.works import building, machines
from game.units import GOLD, HOUR, times

VISIT_HOURS = (0, 3, 6, 9, 12, 16)

_MORE_IS_BETTER = frozenset({"smelter", "forge", "wood_drill", "coal_drill", "excavator"})
_PROJECTS = 2
_SPARE_LOADS = 8


@dataclass(frozen=True, kw_only=True)
class Devoted(Player):
    shuns: frozenset[str] = frozenset()  # buildings, picks and wall materials
    chambers: int = 3  # of Black Hollow
    visit_hours: tuple[int, ...] = VISIT_HOURS
    heeds_omens: bool = True
    uses_feat: bool = True
    keeps_worst_relics: bool = False
    perks: frozenset[str] = frozenset()  # favoured
    hands_on: bool = True
    goes_down_on: int | None = None  # plays for souls from that day, or else for days
    has_dealings: bool = True  # with the Hollow, the scout and the tales

    def next_visit(self, play: Playthrough) -> int:
        return self.visit_after(play.now)

    def visit_after(self, now: int) -> int:
        """Through the waking day, with eight hours off for the night."""
        day, second = divmod(now, REAL_DAY)
        hours = (*self.visit_hours, 24 + self.visit_hours[0])
        return day * REAL_DAY + next(hour * HOUR for hour in hours if hour * HOUR > second)

    def visit(self, play: Playthrough) -> None:
        self._tend(play)
        # Once the stores are spent, as the heir loses a share of them.
        if self.would_hand_on(play):
            succession.to_the_best(play)
            self._tend(play)
        chambers = augury.chambers(play.game, self.chambers) if self.heeds_omens else self.chambers
        has_explored = self.has_dealings and ventures.explore(play, chambers)
        if has_explored and not play.game.run.is_dead:
            self._tend(play)

    def would_hand_on(self, play: Playthrough) -> bool:
        return self.hands_on and succession.pays(play.game)

    def trade(self, play: Playthrough) -> None:
        """Sell whatever is not spoken for, and buy what the wall, a pick or a machine can use."""
        game, content = play.game, play.game.content
        if not scout.offers(game):
            return
        used = {key for key, material in content.materials.items() if material.wall_hp}
        used |= {good for key in game.save.machines for good in content.buildings[key].load}
        for key in (*masonry.refinements(game, self.shuns), *content.picks):
            used.update(content.recipes[key].cost if key in content.recipes else ())
        errands = self._plan(game)
        kept = {
            good: held - errands.spare.get(good, 0) for good, held in game.save.inventory.items()
        }

        def is_wanted(offer: Offer) -> bool:
            ((taken, amount),) = offer.takes.items()
            is_spare = goods.held(game, taken) - kept.get(taken, 0) >= amount
            return is_spare and (taken != GOLD or not used.isdisjoint(offer.gives))

        ventures.trade(play, is_wanted)

    def _tend(self, play: Playthrough) -> None:
        prowess.choose_perks(play, self.perks)
        for_souls = self.goes_down_on is not None
        antiquary.keep_best(play, perversely=self.keeps_worst_relics, for_souls=for_souls)
        _chores(play)
        if self.goes_down_on is None:
            exodus.for_days(play)
        else:
            exodus.for_souls(play, self.goes_down_on)
        if self.uses_feat:
            prowess.use_feat(play)
        if self.has_dealings:
            hearsay.answer_best(play)
            self.trade(play)
        if self.heeds_omens:
            augury.answer(play)
        errands = self._work(play)
        if hands.shifts(play.game):
            shaft.work_by_hand(play, errands.seams)
            errands = self._work(play)
        shaft.plan_queue(play, errands.seams)
        self.defend(play, errands)

    def defend(self, play: Playthrough, errands: Errands) -> None:
        masonry.defend(play, errands.spare, self.shuns)

    def _work(self, play: Playthrough) -> Errands:
        """Build, craft and gather until nothing more can be done."""
        while True:
            errands = self._plan(play.game)
            step = next(iter(errands.ready or errands.forays), None)
            if not step:
                return errands
            play.make(step.move)

    def _plan(self, game: Game) -> Errands:
        errands = Errands(game, self.shuns)
        wants.spare_pick(game, errands)
        wants.firewood(game, errands)
        if goal := council.current_goal(game):
            errands.meet(game.content.goals[goal].needs)
        wants.supplies(game, errands)
        wants.housing(game, errands)
        wants.better_pick(game, errands)
        for key in self._worth_building(game)[:_PROJECTS]:
            errands.build(key)
        if _ritual_is_due(game):
            errands.claim(ritual.price(game), "ritual")
        _stock_fuel(game, errands)
        if self.uses_feat:
            prowess.prepare(game, errands)
        if self.heeds_omens:
            augury.prepare(game, errands)
        return errands

    def _worth_building(self, game: Game) -> list[str]:
        """One of everything, newest first, and more of the best while there are hands for them."""
        buildings, standing = game.content.buildings, game.save.machines
        idle = machines.crew_hands(game)
        idle -= sum(buildings[key].crew * machine.count for key, machine in standing.items())
        return [
            key
            for key, entry in reversed(buildings.items())
            if (key not in standing or (key in _MORE_IS_BETTER and _has_fuel_for(game, key)))
            and key not in self.shuns
            and entry.crew <= max(0, idle)
            and building.can_add(game, key)
            and (game.rules.ritual.dose not in entry.makes or wants.needs_doses(game))
        ]


def _chores(play: Playthrough) -> None:
    game = play.game
    if game.save.gravestones and hands.shifts(game):
        play.do(graves.recover)
    if _ritual_is_due(game) and not goods.lacking(game, ritual.price(game)):
        play.do(ritual.perform)
    if step := upkeep.repair(game):
        play.make(step.move)
    play.manager.look()
    if step := upkeep.provisions(game):
        play.make(step.move)
        play.manager.renew_forecast()


def _has_fuel_for(game: Game, key: str) -> bool:
    return not goods.lacking(game, times(game.content.buildings[key].load, _SPARE_LOADS))


def _ritual_is_due(game: Game) -> bool:
    """Two in all: a third would cost more than there is time to dig up."""
    return not game.save.village.ritual_days and (
        game.run.astrolabe_uses < 2 and unlocks.are_met(game, game.rules.ritual.needs)
    )


def _stock_fuel(game: Game, errands: Errands) -> None:
    """Two spare loads for each machine, so that dawn finds something to refill it with."""
    for key, machine in game.save.machines.items():
        entry = game.content.buildings[key]
        if machine.working and entry.makes:
            errands.claim({good: 2 * n * machine.working for good, n in entry.load.items()}, key)
