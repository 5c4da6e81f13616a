"""The tutorial of a first run. The day clock is frozen until its last step, choosing a calling.

The current step is computed from the state and never saved, so a player cannot get stuck on one.
"""

from enum import StrEnum, auto

from game.content import HANDS
from game.core import Game
from game.systems.digger import hand_work
from game.systems.siege import walls
from game.systems.stores import goods
from game.systems.works import crafts


class Step(StrEnum):
    DIG = auto()
    ROCKS = auto()
    PICK = auto()
    WALL = auto()
    CALLING = auto()


def first_pick(game: Game) -> str:
    return next(key for key in game.content.picks if key != HANDS)


def current_step(game: Game) -> Step | None:
    """Return the first step that is neither done nor impossible."""
    save, run, pick = game.save, game.run, first_pick(game)
    if save.guide.guided:
        if not run.blocks_mined and not save.tasks.tiles:
            return Step.DIG
        if 0 < save.hands.rocks == game.rules.shifts.surface_rocks and hand_work.shifts_left(game):
            return Step.ROCKS
        equipped = save.picks or pick in save.crafts_underway
        affordable = not goods.lacking(game, game.content.recipes[pick].cost)
        if not equipped and affordable and crafts.has_slot_for(game, pick):
            return Step.PICK
        if not run.total_wall_hp and walls.best_material(game, walls.weakest_front(game)):
            return Step.WALL
    return Step.CALLING if run.tutorial_clock_frozen else None


def skip(game: Game) -> None:
    """Turn guidance off. If the clock has not started, only choosing a calling remains."""
    game.save.guide.guided = False
    game.profile.has_played = True


def start_clock(game: Game) -> None:
    """Start the day clock. A player who had steps left may be offered them again as an heir."""
    if current_step(game) is Step.CALLING:
        game.profile.has_played = True
    game.run.tutorial_clock_frozen = game.save.guide.guided = False


def finish_if_done(game: Game) -> None:
    if game.save.guide.guided and current_step(game) is None:
        game.save.guide.guided = False
