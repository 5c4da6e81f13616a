"""Working through the queue, whether by hand or while the player is away."""

from functools import cache
from itertools import islice

from game.content import Content
from game.core import Game
from game.draws import draw
from game.grid import SHAFT_X, STRATUM_ROWS, WIDTH, tile_set
from game.state.events import Happened
from game.state.omens import Way
from game.state.sections import RUBBLE
from game.systems.digger import skills
from game.systems.mine import picks, terrain
from game.systems.mine.task_queue import TaskQueue
from game.systems.stores import goods, inventory, yields
from game.units import FOOD, UNIT, WATER, WHOLE


def work(game: Game, seconds: int, *, by_hand: bool = False) -> int:
    """Spend seconds on the queue, and give those left over. A part-done task keeps its progress."""
    tasks = game.save.tasks
    while tasks.tiles:
        pick = picks.in_hand(game)
        finishes = _finishes(game, pick, seconds)
        if not finishes:
            tasks.progress += seconds
            return 0
        # Hand work takes no game time, so nothing in it happened earlier than now.
        _complete(game, pick, [0 if by_hand else seconds - finish for finish in finishes])
        seconds -= finishes[-1]
    return seconds


def steady_seconds(game: Game, limit: int) -> int:
    """Until a pocket of food or water is opened, which takes a second of its own."""
    tiles, provisions = game.save.tasks.tiles, _provisions(game.content)
    if provisions.isdisjoint(tiles):
        return limit
    pick = picks.in_hand(game)
    finishes = _finishes(game, pick, limit)
    for tile, finish in zip(tiles, finishes, strict=False):
        if tile in provisions:
            return finish - 1 or 1
    # Past the breaking of this pick, the times are another's.
    return finishes[-1] if len(finishes) == game.save.picks.get(pick) else limit


@cache
def _provisions(content: Content) -> frozenset[str]:
    return frozenset(
        key for key, found in content.discoveries.items() if found.gives.keys() & {FOOD, WATER}
    )


def _finishes(game: Game, pick: str, seconds: int) -> list[int]:
    """The second on which each task ends, for those that this pick can finish in time."""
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
    """Credit the first tasks in the queue: one for each entry of `seconds_ago`."""
    tasks, world, count = game.save.tasks, game.save.world, len(seconds_ago)
    positions, tiles = tasks.positions[:count], tasks.tiles[:count]
    TaskQueue(game).complete_current_task(count)
    cut = tile_set(positions)
    world.dug |= cut
    if world.rubble:
        world.rubble &= ~cut
    world.digger_at = positions[-1]

    kinds = {tile: tiles.count(tile) for tile in dict.fromkeys(tiles)}
    mined = count - kinds.pop(RUBBLE, 0)
    game.run.blocks_mined += mined
    game.tally.tiles_dug += mined
    _record_depth(game, positions, seconds_ago)
    for tile, number in kinds.items():
        xp = skills.worth(game, tile, game.rules.skills.tile_xp) or 1
        skills.earn(game, "digging", number * xp)
        if tile in game.content.materials:
            game.credit(Way.DUG, tile, number)
            if amount := roll_yield(game, tile, number):
                inventory.gain(game, tile, amount)
                game.tally.dug[tile] = game.tally.dug.get(tile, 0) + amount
            continue
        index = -1
        for _ in range(number):
            index = tiles.index(tile, index + 1)
            game.emit(Happened.DISCOVERY, tile, seconds_ago=seconds_ago[index])
            goods.give(game, game.content.discoveries[tile].gives, game.tally.dug)
    picks.wear(game, pick, count, seconds_ago[-1])
    if not tasks.tiles:
        game.emit(Happened.QUEUE_EMPTY, seconds_ago=seconds_ago[-1])


def roll_yield(game: Game, material: str, tiles: int = 1) -> int:
    """What the next tiles of a material give.

    The total after n tiles is the sum of their means, plus a draw keyed by n. Any batch then gives
    the same as its tiles one by one, and the total never strays by a whole unit.
    """
    save, factor = game.save, game.mods.dig_yield * game.mods.yields.get(material, WHOLE)
    mean, permille = game.content.materials[material].per_tile * factor, UNIT // WHOLE
    spread = min(mean // permille, game.rules.digging.yield_spread) + 1
    mined = save.world.mined[material] = save.world.mined.get(material, 0) + tiles
    luck = draw(save.seeds.luck, f"{material}:{mined}", spread) * permille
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
                game.emit(Happened.STRATUM_REACHED, stratum, seconds_ago=ago)
            game.tally.metres_sunk += y - run.depth_reached
            run.depth_reached, run.depth_reached_x = y, position % WIDTH
            run.depth_reached_day = run.days_survived


def collapse_tunnel(game: Game) -> None:
    """The queue is lost, and the top of the shaft must be cleared again."""
    world = game.save.world
    TaskQueue(game).clear()
    top = tile_set(y * WIDTH + SHAFT_X for y in range(game.rules.digging.rubble_rows))
    world.rubble = world.dug & top


def resurvey(game: Game) -> None:
    """Bring the queue into line with ground that a ritual has changed."""
    tasks = game.save.tasks
    tasks.tiles = [
        tile if tile == RUBBLE else terrain.tile_at(game, position)
        for position, tile in zip(tasks.positions, tasks.tiles, strict=True)
    ]


def bring_to_surface(game: Game, x: int) -> None:
    game.save.world.digger_at, game.save.world.surface_x = None, x
