"""The devoted player: six visits a day, and a plan."""

from dataclasses import dataclass
from functools import partial

from game.balance import masonry
from game.balance.playthrough import REAL_DAY, Player, Playthrough
from game.core import Game
from game.grid import DEPTH, STRATUM_ROWS
from game.idle import moves
from game.idle.suggestions import growing, lasting, sources, wants
from game.idle.suggestions.errands import Errands, Seam
from game.state.sections import DEEPER
from game.systems import (
    building,
    council,
    digging,
    goods,
    graves,
    hands,
    picks,
    ritual,
    skills,
    unlocks,
)
from game.units import HOUR, WHOLE

VISIT_HOURS = (0, 3, 6, 9, 12, 16)
PERKS = (
    "long_shift clean_seam deep_footings tight_joints full_baskets trap_lines "
    "measure_twice flywheels open_door lofts"
).split()


@dataclass(frozen=True, kw_only=True)
class Devoted(Player):
    shuns: frozenset[str] = frozenset()  # buildings, picks and wall materials

    def next_visit(self, play: Playthrough) -> int:
        """Through the waking day, with eight hours off for the night."""
        day, second = divmod(play.now, REAL_DAY)
        hour = next((hour for hour in VISIT_HOURS if hour * HOUR > second), 24)
        return day * REAL_DAY + hour * HOUR

    def visit(self, play: Playthrough) -> None:
        self._chores(play)
        errands = self._work(play)
        if hands.shifts(play.game):
            self._dig(play, errands, hands.shifts(play.game))
            errands = self._work(play)
        self._dig(play, errands, 0)
        self.defend(play, errands)

    def defend(self, play: Playthrough, errands: Errands) -> None:
        masonry.defend(play, errands.spare, self.shuns)

    def _chores(self, play: Playthrough) -> None:
        game = play.game
        for key in skills.open_perks(game):
            if key in PERKS:
                play.do(partial(skills.choose_perk, name=key))
        if game.save.gravestones and hands.shifts(game):
            play.do(graves.recover)
        if repair := lasting.repair(game):
            play.do(partial(moves.make, move=repair.move))
        if _ritual_is_open(game) and not goods.lacking(game, ritual.price(game)):
            play.do(ritual.perform)

    def _work(self, play: Playthrough) -> Errands:
        """Build, craft, gather and answer the village until nothing more can be done."""
        while True:
            errands = self.plan(play.game)
            steps = [*errands.ready, *errands.forays, growing.request(play.game, errands)]
            if not (step := steps[0]):
                return errands
            play.do(partial(moves.make, move=step.move))

    def plan(self, game: Game) -> Errands:
        errands = Errands(game, self.shuns)
        wants.spare_pick(game, errands)
        wants.firewood(game, errands)
        if goal := council.current_goal(game):
            errands.meet(game.content.goals[goal].needs)
        wants.supplies(game, errands)
        wants.housing(game, errands)
        wants.better_pick(game, errands)
        for key in self._worth_building(game)[:2]:
            errands.build(key)
        if _ritual_is_open(game):
            errands.claim(ritual.price(game), "ritual")
        _fuel(game, errands)
        return errands

    def _worth_building(self, game: Game) -> list[str]:
        """One of everything, and as many of the best drills as there are hands for."""
        buildings, village = game.content.buildings, game.save.village
        idle = village.population * game.rules.village.crew_share // WHOLE
        idle -= sum(buildings[key].crew * each.count for key, each in game.save.machines.items())
        return [
            key
            for key, entry in reversed(buildings.items())
            if key not in self.shuns
            and entry.crew <= max(0, idle)
            and (key not in game.save.machines or key in _MORE_IS_BETTER)
            and building.can_add(game, key)
        ]

    def _dig(self, play: Playthrough, errands: Errands, shifts: int) -> None:
        """Queue just enough for each material that is short, then the best ground there is."""
        game = play.game
        seams = [*errands.seams, self.best_ground(game)]
        for index, seam in enumerate(seams):
            if not sources.can_dig(game, seam.goal):
                continue
            if shifts:
                count = sources.shifts_for(game, seam.goal, seam.amount) if seam.amount else shifts
                dug = play.do(partial(digging.dig, goal=seam.goal, shifts=min(count, shifts)))
                shifts -= dug.shifts
                if not shifts:
                    return
            else:
                play.do(partial(digging.plan, goal=seam.goal))
                return

    def best_ground(self, game: Game) -> Seam:
        bottom = min(DEPTH, (picks.tier(game) + 1) * STRATUM_ROWS) - 1
        return Seam(DEEPER if game.run.depth_reached < bottom else masonry.richest_seam(game))


_MORE_IS_BETTER = frozenset({"sawmill", "wood_drill", "coal_drill", "excavator"})


def _ritual_is_open(game: Game) -> bool:
    return not game.run.astrolabe_uses and unlocks.are_met(game, game.rules.ritual.needs)


def _fuel(game: Game, errands: Errands) -> None:
    """A spare load or two for each machine, so that dawn finds something to refill it with."""
    for key, machine in game.save.machines.items():
        entry = game.content.buildings[key]
        if machine.working and entry.makes:
            errands.claim({good: 2 * n * machine.working for good, n in entry.load.items()}, key)
