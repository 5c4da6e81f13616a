"""The tutorial of a first run. The day clock is frozen until its last step, choosing a calling.

The current step is computed from the state and never saved, so a player cannot get stuck on one.
"""

from enum import StrEnum, auto

from game.content import HANDS
from game.core import Game
from game.systems.digger import hands
from game.systems.siege import walls
from game.systems.stores import goods
from game.systems.works import crafts


class Beat(StrEnum):
    DIG = auto()
    ROCKS = auto()
    PICK = auto()
    WALL = auto()
    CALLING = auto()


def first_pick(game: Game) -> str:
    return next(key for key in game.content.picks if key != HANDS)


def current_beat(game: Game) -> Beat | None:
    """Return the first step that is neither done nor impossible."""
    save, run, pick = game.save, game.run, first_pick(game)
    if save.guide.guided:
        if not run.blocks_mined and not save.tasks.tiles:
            return Beat.DIG
        if 0 < save.hands.rocks == game.rules.shifts.surface_rocks and hands.shifts(game):
            return Beat.ROCKS
        equipped = save.picks or pick in save.crafts_underway
        affordable = not goods.lacking(game, game.content.recipes[pick].cost)
        if not equipped and affordable and crafts.has_room_for(game, pick):
            return Beat.PICK
        if not run.total_wall_hp and walls.best_material(game, walls.weakest_front(game)):
            return Beat.WALL
    return Beat.CALLING if run.tutorial_clock_frozen else None


def skip(game: Game) -> None:
    """Turn guidance off. If the clock has not started, only choosing a calling remains."""
    game.save.guide.guided = False
    game.profile.has_played = True


def resume(game: Game, *, guided: bool) -> None:
    game.save.guide.guided = guided


def start_clock(game: Game) -> None:
    """Start the day clock. A player who had steps left may be offered them again as an heir."""
    if current_beat(game) is Beat.CALLING:
        game.profile.has_played = True
    game.run.tutorial_clock_frozen = game.save.guide.guided = False


def finish_if_done(game: Game) -> None:
    if game.save.guide.guided and current_beat(game) is None:
        game.save.guide.guided = False
