"""Digs the queued tiles and pays their yields, as time passes or as the player digs by hand.

A tile is a material, rubble (which yields nothing), or a discovery such as a pocket of water.
"""

from functools import cache
from itertools import islice

from game.content import Content
from game.core import Game
from game.grid import SHAFT_X, STRATUM_ROWS, WIDTH, tile_set
from game.seeded_random import draw
from game.state.digger import RUBBLE
from game.state.events import EventKind
from game.state.siege import OmenWork
from game.systems.digger import skills
from game.systems.mine import picks, terrain
from game.systems.mine.task_queue import TaskQueue
from game.systems.stores import goods, inventory, yields
from game.units import FOOD, UNIT, WATER, WHOLE


def work(game: Game, seconds: int, *, by_hand: bool = False) -> int:
    """Spend seconds on the queue, and return those left over. `by_hand` work takes no game time."""
    tasks = game.save.tasks
    while tasks.tiles:
        pick = picks.in_hand(game)
        finishes = _finish_times(game, pick, seconds)
        if not finishes:
            tasks.progress += seconds
            return 0
        _complete(game, pick, [0 if by_hand else seconds - finish for finish in finishes])
        seconds -= finishes[-1]
    return seconds


def max_step_seconds(game: Game, limit: int) -> int:
    """Shorten a simulator step so that a find of food or water gets a one-second step to itself.

    Otherwise the digger and the village could consume the find before the moment it was dug up.
    """
    tiles, supply_tiles = game.save.tasks.tiles, _food_and_water_tiles(game.content)
    if supply_tiles.isdisjoint(tiles):
        return limit
    pick = picks.in_hand(game)
    finishes = _finish_times(game, pick, limit)
    for tile, finish in zip(tiles, finishes, strict=False):
        if tile in supply_tiles:
            return finish - 1 or 1  # Stop just before the find, or take its one second.
    # If the pick breaks, the step ends there, because the next pick digs at another speed.
    return finishes[-1] if len(finishes) == game.save.picks.get(pick) else limit


@cache
def _food_and_water_tiles(content: Content) -> frozenset[str]:
    return frozenset(
        key for key, found in content.discoveries.items() if found.gives.keys() & {FOOD, WATER}
    )


def _finish_times(game: Game, pick: str, seconds: int) -> list[int]:
    """Return when each task ends, in seconds from now, until time runs out or the pick breaks."""
    tasks, durations = game.save.tasks, picks.tile_seconds(game, pick)
    finish = -min(tasks.progress, durations[tasks.tiles[0]] - 1)
    finishes = []
    for tile in islice(tasks.tiles, game.save.picks.get(pick)):
        finish += durations[tile]
        if finish > seconds:
            break
        finishes.append(finish)
    return finishes


def _complete(game: Game, pick: str, seconds_ago: list[int]) -> None:
    """Finish the first tasks in the queue. `seconds_ago` says when each of them ended."""
    tasks, world, count = game.save.tasks, game.save.world, len(seconds_ago)
    positions, tiles = tasks.positions[:count], tasks.tiles[:count]
    TaskQueue(game).complete_current_task(count)
    finished = tile_set(positions)
    world.dug |= finished
    if world.rubble:
        world.rubble &= ~finished
    world.digger_at = positions[-1]

    counts = {tile: tiles.count(tile) for tile in dict.fromkeys(tiles)}
    mined = count - counts.pop(RUBBLE, 0)
    game.run.blocks_mined += mined
    game.tally.tiles_dug += mined
    _record_depth(game, positions, seconds_ago)
    for tile, number in counts.items():
        xp = skills.material_xp(game, tile, game.rules.skills.tile_xp) or 1
        skills.earn(game, "digging", number * xp)
        if tile in game.content.materials:
            game.record_omen_work(OmenWork.DUG, tile, number)
            if amount := roll_yield(game, tile, number):
                inventory.gain(game, tile, amount)
                game.tally.dug[tile] = game.tally.dug.get(tile, 0) + amount
            continue
        index = -1
        for _ in range(number):
            index = tiles.index(tile, index + 1)
            game.emit(EventKind.DISCOVERY, tile, seconds_ago=seconds_ago[index])
            goods.give(game, game.content.discoveries[tile].gives, game.tally.dug)
    picks.wear_down(game, pick, count, seconds_ago[-1])
    if not tasks.tiles:
        game.emit(EventKind.QUEUE_EMPTY, seconds_ago=seconds_ago[-1])


def roll_yield(game: Game, material: str, tiles: int = 1) -> int:
    """Count `tiles` more tiles of a material as mined, and return the units that they yield.

    The total after n tiles is the sum of their means, plus a random draw keyed by n. So a batch
    yields the same as its tiles one by one, and the total stays within a unit of its mean.
    """
    save, factor = game.save, game.mods.dig_yield * game.mods.yields.get(material, WHOLE)
    mean, scale = game.content.materials[material].per_tile * factor, UNIT // WHOLE
    spread = min(mean // scale, game.rules.digging.yield_spread) + 1
    mined = save.world.mined[material] = save.world.mined.get(material, 0) + tiles
    luck = draw(save.seeds.luck, f"{material}:{mined}", spread) * scale
    return yields.collect(save.remainders.dug, material, tiles * mean, luck)


def _record_depth(game: Game, positions: list[int], seconds_ago: list[int]) -> None:
    run = game.run
    if max(positions) // WIDTH <= run.depth_reached:
        return
    for position, ago in zip(positions, seconds_ago, strict=True):
        y = position // WIDTH
        if y > run.depth_reached:
            if y // STRATUM_ROWS > run.depth_reached // STRATUM_ROWS:
                stratum = terrain.stratum_at(game.content, y)
                game.emit(EventKind.STRATUM_REACHED, stratum, seconds_ago=ago)
            game.tally.metres_sunk += y - run.depth_reached
            run.depth_reached, run.depth_reached_x = y, position % WIDTH
            run.depth_reached_day = run.days_survived


def collapse_tunnel(game: Game) -> None:
    """Empty the queue, and turn the dug tiles at the top of the shaft to rubble."""
    world = game.save.world
    TaskQueue(game).clear()
    top = tile_set(y * WIDTH + SHAFT_X for y in range(game.rules.digging.rubble_rows))
    world.rubble = world.dug & top


def refresh_queued_tiles(game: Game) -> None:
    """Read the queued tiles from the terrain again, after a ritual has added ore to it."""
    tasks = game.save.tasks
    tasks.tiles = [
        tile if tile == RUBBLE else terrain.tile_at(game, position)
        for position, tile in zip(tasks.positions, tasks.tiles, strict=True)
    ]


def bring_to_surface(game: Game, x: int) -> None:
    game.save.world.digger_at, game.save.world.surface_x = None, x
