"""How the devoted scripted player digs: just enough of each material it lacks, then downwards.

A `Seam` is something to dig for, with the amount wanted or zero for no limit. Digging by hand
spends shifts (action points) at once, while the queue of tiles is dug as time passes.
"""

from collections import Counter

from balance.playthrough import Playthrough
from balance.strategies import wall
from game.core import Game
from game.grid import STRATUM_ROWS
from game.idle.suggestions import sources
from game.idle.suggestions.steps_to_goal import Seam
from game.state.digger import DEEPER
from game.systems.digger import hand_work
from game.systems.mine import digging, picks
from game.units import HOUR

_MAX_SEAMS = 3  # materials sought at a time
_MAX_SEAMS_WHILE_DESCENDING = 1  # the same, while its pickaxe can still dig deeper
_BATCHES_IN_STOCK = 8  # how many batches of the best wall recipes it keeps ingredients for
_DANGER_SECONDS = 24 * HOUR  # A breach this close makes it dig for walls even while descending.


def dig_by_hand(play: Playthrough, seams: list[Seam]) -> None:
    game = play.game
    for seam in _in_priority_order(game, seams):
        shifts = hand_work.shifts_left(game)
        if seam.amount:
            shifts = min(shifts, sources.shifts_for(game, seam.goal, seam.amount))
        if shifts and sources.ground_left(game, seam.goal):
            play.do(digging.dig, goal=seam.goal, shifts=shifts)
            play.notes["planned_until"] = 0  # The ground has changed, so plan the queue again.


def plan_queue(play: Playthrough, seams: list[Seam]) -> None:
    """Replace the queue, except the tile being dug: once an hour, or after digging by hand."""
    game = play.game
    if game.save.clock.seconds < play.notes["planned_until"]:
        return
    play.notes["planned_until"] = game.save.clock.seconds + HOUR
    if (planned := len(game.save.tasks.tiles)) > 1:
        play.do(digging.trim_queue, tiles=planned - 1)
    max_tiles = game.rules.digging.queue_tiles
    for seam in _in_priority_order(game, seams):
        tiles = sources.tiles_for(game, seam.goal, seam.amount) if seam.amount else max_tiles
        # The queue may be full, or may already hold all the remaining ground.
        play.attempt(digging.plan, goal=seam.goal, tiles=min(tiles, max_tiles))


def _in_priority_order(game: Game, seams: list[Seam]) -> list[Seam]:
    """Return the first few materials wanted, each once, and then digging deeper without limit."""
    missing: Counter[str] = Counter()
    descending = game.run.depth_reached < (picks.tier(game) + 1) * STRATUM_ROWS - 1
    in_danger = wall.falls_within(game, _DANGER_SECONDS)
    for seam in [*seams, *(_wall_ingredients(game) if in_danger or not descending else [])]:
        missing[seam.goal] += seam.amount
    wanted = [Seam(goal, amount) for goal, amount in missing.items() if amount]
    return [*wanted[: _MAX_SEAMS_WHILE_DESCENDING if descending else _MAX_SEAMS], Seam(DEEPER)]


def _wall_ingredients(game: Game) -> list[Seam]:
    """Return the diggable ingredients that are lacking for the best wall recipes."""
    return [
        Seam(good, missing)
        for key in wall.refinements(game, frozenset())
        for good, amount in game.content.recipes[key].cost.items()
        if (missing := _BATCHES_IN_STOCK * amount - game.save.inventory.get(good, 0)) > 0
        and sources.ground_left(game, good)
    ]
