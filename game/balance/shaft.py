"""How a player who plans well digs: just enough of what is short, then the best ground."""

from collections import Counter
from contextlib import suppress
from functools import partial

from game.balance import masonry
from game.balance.playthrough import Playthrough
from game.core import Game
from game.grid import STRATUM_ROWS
from game.idle.suggestions import sources
from game.idle.suggestions.errands import Seam
from game.refusals import Refusal
from game.state.sections import DEEPER
from game.systems.digger import hands
from game.systems.mine import digging, picks
from game.units import HOUR

_SEAMS_QUEUED = 3
_SEAMS_ON_THE_WAY_DOWN = 1
_BATCHES_IN_STOCK = 8
_PRESSED_SECONDS = 24 * HOUR


def work_by_hand(play: Playthrough, seams: list[Seam]) -> None:
    game = play.game
    for seam in _in_turn(game, seams):
        shifts = hands.shifts(game)
        if seam.amount:
            shifts = min(shifts, sources.shifts_for(game, seam.goal, seam.amount))
        if shifts and sources.ground_left(game, seam.goal):
            play.do(partial(digging.dig, goal=seam.goal, shifts=shifts))
            play.notes["planned_until"] = 0


def plan_queue(play: Playthrough, seams: list[Seam]) -> None:
    """The tile under way is kept, and a plan is left alone for its first hour."""
    game = play.game
    if game.save.clock.seconds < play.notes["planned_until"]:
        return
    play.notes["planned_until"] = game.save.clock.seconds + HOUR
    if (planned := len(game.save.tasks.tiles)) > 1:
        play.do(partial(digging.trim_queue, tiles=planned - 1))
    most = game.rules.digging.queue_tiles
    for seam in _in_turn(game, seams):
        tiles = sources.tiles_for(game, seam.goal, seam.amount) if seam.amount else most
        # The queue may be full, or the last of the ground already in it.
        with suppress(Refusal):
            play.do(partial(digging.plan, goal=seam.goal, tiles=min(tiles, most)))
        if not seam.amount:
            return


def _in_turn(game: Game, seams: list[Seam]) -> list[Seam]:
    """Each material once, and last the way down, which has no end."""
    short: Counter[str] = Counter()
    descending = game.run.depth_reached < (picks.tier(game) + 1) * STRATUM_ROWS - 1
    pressed = masonry.is_within(game, _PRESSED_SECONDS)
    for seam in [*seams, *(_for_the_wall(game) if pressed or not descending else [])]:
        short[seam.goal] += seam.amount
    wanted = [Seam(goal, amount) for goal, amount in short.items() if amount]
    return [*wanted[: _SEAMS_ON_THE_WAY_DOWN if descending else _SEAMS_QUEUED], Seam(DEEPER)]


def _for_the_wall(game: Game) -> list[Seam]:
    """What the workshop is short of, for the hardest blocks that it can make."""
    return [
        Seam(good, short)
        for key in masonry.refinements(game, frozenset())
        for good, amount in game.content.recipes[key].cost.items()
        if (short := _BATCHES_IN_STOCK * amount - game.save.inventory.get(good, 0)) > 0
        and sources.ground_left(game, good)
    ]
