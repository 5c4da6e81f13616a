"""What the player can ask of the digger: plan the queue, work it by hand, cut it short."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.core import Game
from game.grid import SHAFT_X, STRATUM_ROWS, STRATUM_TILES, WIDTH, positions_in, tile_set
from game.lookup import Named, resolve
from game.refusals import Reason, Refusal, check_range
from game.state.sections import DEEPER, RUBBLE
from game.systems.digger import hands
from game.systems.mine import mining, picks, terrain
from game.systems.mine.planner import Planner
from game.systems.mine.task_queue import TaskQueue
from game.units import scaled


@dataclass(frozen=True, slots=True)
class Dug:
    """What the shifts brought up is in `game.tally`."""

    goal: str
    shifts: int
    planned: int  # tiles added to the queue
    cleared: int = 0  # tiles of rubble, which yield nothing
    dropped: int = 0  # tiles of the old plan that a new goal replaced


@dataclass(frozen=True, slots=True)
class _Deeper:
    name: str = DEEPER


def dig(
    game: Game, goal: str | None = None, tiles: int | None = None, shifts: int | None = None
) -> Dug:
    """Plan as `plan` does, and work a shift, or as many as were asked for and are left."""
    game.require_active()
    check_range("shifts", shifts, game.rules.shifts.most)
    wanted, tasks = min(shifts or 1, hands.shifts(game)), game.save.tasks
    if goal is None and tiles is None and tasks.goal == DEEPER and _turns_aside(game):
        goal = DEEPER
    can_work = bool(wanted and tasks.tiles and goal is None and tiles is None)
    # A queue with no room for more can still be worked.
    first = Dug(tasks.goal, 0, 0) if can_work else plan(game, goal, tiles)
    planned, worked, rubble = first.planned, 0, game.save.world.rubble
    while worked < wanted:
        effort = scaled(game.rules.shifts.work_seconds, game.mods.shift_work)
        effort = scaled(effort, hands.weather(game).digging)
        if not tiles and TaskQueue(game).seconds_left() < effort:
            planned += _fill(game)
        if not tasks.tiles:
            break
        mining.work(game, effort, by_hand=True)
        hands.spend_shift(game)
        worked += 1
    if worked and not tiles:
        planned += _fill(game)
    cleared = (rubble & ~game.save.world.rubble).bit_count()
    return Dug(tasks.goal, worked, planned, cleared, first.dropped)


def plan(game: Game, goal: str | None = None, tiles: int | None = None) -> Dug:
    """Fill the queue. A goal replaces what was planned; a number of tiles goes after it."""
    game.require_active()
    check_range("tiles", tiles, game.rules.digging.queue_tiles)
    tasks, queue = game.save.tasks, TaskQueue(game)
    aim = _standing_goal(game) if goal is None else _reachable(game, resolve(goal, _goals(game)))
    replacing = goal is not None and tiles is None
    kept = int(tasks.progress > 0) if replacing else len(queue)
    route = list(_route(game, aim, kept, tiles))
    if not route:
        raise _why_not(game, aim, kept)
    dropped = len(queue) - kept if aim != tasks.goal else 0
    _truncate(queue, kept)
    for position, tile in route:
        queue.add_task(position, tile)
    tasks.goal = aim
    return Dug(aim, 0, len(route), dropped=dropped)


def trim_queue(game: Game, tiles: int | None = None) -> int:
    """Drop tiles from the end, so that the rest stays connected. With no number, drop them all."""
    game.require_active()
    check_range("tiles", tiles, game.rules.digging.queue_tiles)
    queue = TaskQueue(game)
    if not queue.has_tasks():
        raise Refusal(Reason.QUEUE_EMPTY)
    dropped = min(tiles or len(queue), len(queue))
    _truncate(queue, len(queue) - dropped)
    return dropped


def can_plan_more(game: Game) -> bool:
    """Whether the queue has room, in tiles and in time, for more of its own goal."""
    return any(_route(game, _standing_goal(game), len(game.save.tasks.tiles), 1))


def is_at_pick_limit(game: Game) -> bool:
    """Whether the shaft is as deep as the pick in hand can take it."""
    return game.run.depth_reached >= (picks.tier(game) + 1) * STRATUM_ROWS - 1


def resume_descent(game: Game) -> None:
    """Send a queue that is meant to go deeper into a stratum that a new pick has opened.

    It keeps its length, which the player may have chosen, and the tile that is begun.
    """
    tasks, queue = game.save.tasks, TaskQueue(game)
    kept = int(tasks.progress > 0)
    if tasks.goal == DEEPER and len(queue) > kept and _turns_aside(game):
        route = list(_route(game, DEEPER, kept, len(queue) - kept))
        _truncate(queue, kept)
        for position, tile in route:
            queue.add_task(position, tile)


def goals_in_reach(game: Game) -> list[str]:
    """Going deeper, then each material that the pick in hand can get at."""
    within = list(game.content.strata.values())[: picks.tier(game) + 1]
    found = {key for stratum in within for key in (*stratum.mix, *stratum.veins)}
    if game.run.astrolabe_uses:
        found.update(key for stratum in within for key in stratum.ritual_veins)
    return [DEEPER, *(key for key in game.content.materials if key in found)]


def is_worked_out(game: Game) -> bool:
    """Whether the player has seen that no more of the goal lies within reach of the pick."""
    goal = game.save.tasks.goal
    if goal == DEEPER:
        return False
    unseen, undug = ~terrain.revealed(game), ~game.save.world.dug
    stratum = (1 << STRATUM_TILES) - 1
    return not any(
        unseen & stratum << index * STRATUM_TILES or terrain.deposits(game, index, goal) & undug
        for index in terrain.abundance(game, goal)
        if index <= picks.tier(game)
    )


def _goals(game: Game) -> dict[str, Named]:
    return {DEEPER: _Deeper(), **game.content.materials}


def _reachable(game: Game, goal: str) -> str:
    if goal in goals_in_reach(game):
        return goal
    strata = terrain.abundance(game, goal)
    if not strata:
        raise Refusal(Reason.NOT_IN_GROUND, goal)
    opener = next(key for key, pick in game.content.picks.items() if pick.tier >= min(strata))
    raise Refusal(Reason.OUT_OF_REACH, goal, hint=opener)


def _standing_goal(game: Game) -> str:
    """The last goal, unless a broken pick has put it out of reach."""
    goal = game.save.tasks.goal
    return goal if goal == DEEPER or goal in goals_in_reach(game) else DEEPER


def _turns_aside(game: Game) -> bool:
    """Whether the plan stops at a stratum that a newer pick has since opened."""

    def is_open(position: int) -> bool:
        return bool(game.save.world.dug >> position & 1) or position in game.save.tasks.positions

    tops = (index * STRATUM_TILES + SHAFT_X for index in range(1, picks.tier(game) + 1))
    return any(is_open(top - WIDTH) and not is_open(top) for top in tops)


def _truncate(queue: TaskQueue, length: int) -> None:
    for index in reversed(range(length, len(queue))):
        queue.cancel_task_at(index)


def _fill(game: Game) -> int:
    queue = TaskQueue(game)
    route = list(_route(game, _standing_goal(game), len(queue), None))
    for position, tile in route:
        queue.add_task(position, tile)
    return len(route)


def _room(game: Game, kept: int) -> int:
    """In tiles, after the first `kept` of the queue."""
    rules = game.rules.digging
    if game.run.tutorial_clock_frozen:
        return min(rules.queue_tiles, rules.tutorial_tiles - game.run.blocks_mined) - kept
    return rules.queue_tiles - kept


def _route(game: Game, goal: str, kept: int, most: int | None) -> Iterator[tuple[int, str]]:
    """As much of the way to a goal as fits after the first `kept` tasks."""
    tasks, durations = game.save.tasks, picks.tile_seconds(game, picks.in_hand(game))
    seconds = game.rules.digging.queue_seconds - sum(map(durations.__getitem__, tasks.tiles[:kept]))
    room = min(_room(game, kept), most or _room(game, kept))
    for _, task in zip(range(room), _way(game, goal, kept), strict=False):
        seconds -= durations[task[1]]
        if seconds < 0:
            return
        yield task


def _way(game: Game, goal: str, kept: int) -> Iterator[tuple[int, str]]:
    """Any rubble comes first, from the top."""
    queued = tile_set(game.save.tasks.positions[:kept])
    for position in sorted(positions_in(game.save.world.rubble & ~queued)):
        yield position, RUBBLE
    ids, index, layer = terrain.tile_ids(game.content), -1, b""
    for position in Planner(game, queued).route(goal):
        if position // STRATUM_TILES != index:
            index = position // STRATUM_TILES
            layer = terrain.layer(game, index)
        yield position, ids[layer[position % STRATUM_TILES]]


def _why_not(game: Game, goal: str, kept: int) -> Refusal:
    if game.run.tutorial_clock_frozen and _room(game, kept) <= 0:
        return Refusal(Reason.TUTORIAL_DUG, need=game.rules.digging.tutorial_tiles)
    if next(_way(game, goal, kept), None) is None:
        return Refusal(Reason.DUG_OUT, goal)
    return Refusal(Reason.QUEUE_FULL)
