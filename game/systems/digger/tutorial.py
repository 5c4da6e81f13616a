"""The tutorial of a first run. The day clock is frozen until its last step is done.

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
    DIG = auto()  # dig a first tile
    ROCKS = auto()  # gather rocks from the surface
    WALL = auto()  # build some wall
    WORK = auto()  # press Work, which does the chores and so crafts a pickaxe
    CALLING = auto()  # choose a calling, which is the digger's class


def first_pick(game: Game) -> str:
    return next(key for key in game.content.picks if key != HANDS)


def first_wall(game: Game) -> tuple[str, int]:
    """Return a material and how many blocks of it to raise, which leave the first pick's price."""
    stock, kept = game.save.inventory, game.content.recipes[first_pick(game)].cost
    front = walls.weakest_front(game)
    spare = {
        key: min(stock.get(key, 0) - kept.get(key, 0), walls.blocks_that_fit(game, front, key))
        for key in game.rules.walls.plain_materials
    }
    material = max(spare, key=lambda key: spare[key])
    return material, max(0, min(spare[material], walls.MAX_BLOCKS))


def current_step(game: Game) -> Step | None:
    """Return the first step that is neither done nor impossible."""
    save, run, pick = game.save, game.run, first_pick(game)
    if save.guide.guided:
        if not run.blocks_mined and not save.tasks.tiles:
            return Step.DIG
        no_rock_taken = 0 < save.hands.rocks == game.rules.shifts.surface_rocks
        if no_rock_taken and hand_work.shifts_left(game):
            return Step.ROCKS
        if not run.total_wall_hp and first_wall(game)[1]:
            return Step.WALL
        equipped = save.picks or pick in save.crafts_underway
        affordable = not goods.lacking(game, game.content.recipes[pick].cost)
        if not equipped and affordable and crafts.has_slot_for(game, pick):
            return Step.WORK
    return Step.CALLING if run.tutorial_clock_frozen else None


def skip(game: Game) -> None:
    """Turn guidance off, for later runs too. If the clock is frozen, `Step.CALLING` remains."""
    game.save.guide.guided = False
    game.profile.has_played = True


def start_clock(game: Game) -> None:
    """Start the day clock and end guidance. If this was the last step, later runs get none."""
    if current_step(game) is Step.CALLING:
        game.profile.has_played = True
    game.run.tutorial_clock_frozen = game.save.guide.guided = False


def finish_if_done(game: Game) -> None:
    if game.save.guide.guided and current_step(game) is None:
        game.save.guide.guided = False
