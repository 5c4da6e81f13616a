"""The player's dig actions: plan the queue of tiles, work it by hand, or shorten it.

The queue heads for a goal, which is a material or `DEEPER`. It is dug as time passes, or at once by
spending shifts (energy). A stratum is a band of rows, and each tier of pickaxe digs one more.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace

from game.core import Game
from game.grid import SHAFT_X, STRATUM_ROWS, STRATUM_TILES, WIDTH, positions_in, tile_set
from game.lookup import Named, resolve
from game.refusals import Reason, Refusal, check_range
from game.state.digger import DEEPER, RUBBLE
from game.systems.digger import hand_work
from game.systems.mine import mining, picks, terrain
from game.systems.mine.planner import Planner
from game.systems.mine.task_queue import TaskQueue
from game.units import scaled


@dataclass(frozen=True, slots=True)
class DigResult:
    """The outcome of `dig` or `plan`. The goods that were dug up are in `game.tally`."""

    goal: str
    shifts: int  # shifts worked
    planned: int  # tiles added to the queue
    cleared: int = 0  # tiles of rubble, which yield nothing
    dropped: int = 0  # tiles of the old plan that a new goal replaced


def dig(
    game: Game, goal: str | None = None, tiles: int | None = None, shifts: int | None = None
) -> DigResult:
    """Plan if need be, work up to `shifts` (default 1), and refill unless `tiles` is set."""
    game.require_active()
    check_range("shifts", shifts, game.rules.shifts.max_saved)
    max_shifts, tasks = min(shifts or 1, hand_work.shifts_left(game)), game.save.tasks
    is_chosen = goal is not None or tasks.is_goal_chosen
    if goal is None and tiles is None and tasks.goal == DEEPER and _stops_too_shallow(game):
        goal = DEEPER  # Naming the goal makes `plan` replace the queue with a deeper one.
    skips_plan = bool(max_shifts and tasks.tiles and goal is None and tiles is None)
    # Planning would refuse a full queue, which can still be worked.
    initial = (
        DigResult(tasks.goal, 0, 0) if skips_plan else plan(game, goal, tiles, is_chosen=is_chosen)
    )
    planned, worked, rubble = initial.planned, 0, game.save.world.rubble
    while worked < max_shifts:
        work_seconds = scaled(game.rules.shifts.work_seconds, game.mods.shift_work)
        work_seconds = scaled(work_seconds, hand_work.weather(game).digging)
        if not tiles and TaskQueue(game).seconds_left() < work_seconds:
            planned += _top_up_queue(game)
        if not tasks.tiles:
            break
        mining.work(game, work_seconds, by_hand=True)
        hand_work.spend_shift(game)
        worked += 1
    if worked and not tiles:
        planned += _top_up_queue(game)
    cleared = (rubble & ~game.save.world.rubble).bit_count()
    return DigResult(tasks.goal, worked, planned, cleared, initial.dropped)


def plan(
    game: Game, goal: str | None = None, tiles: int | None = None, *, is_chosen: bool = True
) -> DigResult:
    """Fill the queue, or append only `tiles` tiles. A `goal` without `tiles` replaces the plan.

    Work keeps to a goal that `is_chosen` by the player, unless it was given in the tutorial.
    """
    game.require_active()
    check_range("tiles", tiles, game.rules.digging.queue_tiles)
    tasks, queue = game.save.tasks, TaskQueue(game)
    target = _current_goal(game) if goal is None else _parse_goal(game, goal)
    replacing = goal is not None and tiles is None
    kept = int(tasks.progress > 0) if replacing else len(queue)
    path = list(_path(game, target, kept, tiles))
    if not path:
        raise _planning_refusal(game, target, kept)
    dropped = len(queue) - kept if target != tasks.goal else 0
    _replace_tail(queue, kept, path)
    tasks.goal = target
    if goal is not None:
        tasks.is_goal_chosen = is_chosen and not game.run.tutorial_clock_frozen
    return DigResult(target, 0, len(path), dropped=dropped)


def release_goal(game: Game) -> None:
    """Leave it to Work to choose what to dig for."""
    game.require_active()
    game.save.tasks.is_goal_chosen = False


def trim_queue(game: Game, tiles: int | None = None) -> int:
    """Drop tiles (by default all) from the end of the queue, and return how many were dropped."""
    game.require_active()
    check_range("tiles", tiles, game.rules.digging.queue_tiles)
    queue = TaskQueue(game)
    if not queue.has_tasks():
        raise Refusal(Reason.QUEUE_EMPTY)
    dropped = min(tiles or len(queue), len(queue))
    _replace_tail(queue, len(queue) - dropped, [])
    return dropped


def can_plan_more(game: Game, goal: str) -> bool:
    """Whether another tile of that goal fits the queue's limits on tiles and time."""
    return any(_path(game, goal, len(game.save.tasks.tiles), 1))


def is_at_pick_limit(game: Game) -> bool:
    """Whether the shaft is as deep as the pick in hand can take it."""
    return game.run.depth_reached >= (picks.tier(game) + 1) * STRATUM_ROWS - 1


def resume_descent(game: Game) -> None:
    """Replan a `DEEPER` queue if a new pick lets it go further. A part-dug tile is kept."""
    tasks, queue = game.save.tasks, TaskQueue(game)
    kept = int(tasks.progress > 0)
    if tasks.goal == DEEPER and len(queue) > kept and _stops_too_shallow(game):
        _replace_tail(queue, kept, list(_path(game, DEEPER, kept, len(queue) - kept)))


def goals_in_reach(game: Game) -> list[str]:
    """Return `DEEPER`, then each material in the strata that the pick in hand can dig."""
    strata = list(game.content.strata.values())[: picks.tier(game) + 1]
    found = {key for stratum in strata for key in (*stratum.mix, *stratum.veins)}
    if game.run.astrolabe_uses:  # A ritual at the Astrolabe (a building) adds veins.
        found.update(key for stratum in strata for key in stratum.ritual_veins)
    return [DEEPER, *(key for key in game.content.materials if key in found)]


def is_goal_exhausted(game: Game) -> bool:
    """Whether the player has seen that no more of the goal material is within the pick's reach."""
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


def _parse_goal(game: Game, typed: str) -> str:
    goals: dict[str, Named] = {DEEPER: SimpleNamespace(name=DEEPER), **game.content.materials}
    goal = resolve(typed, goals)
    if goal in goals_in_reach(game):
        return goal
    strata = terrain.abundance(game, goal)
    if not strata:
        raise Refusal(Reason.NOT_IN_GROUND, goal)
    pick_needed = next(key for key, pick in game.content.picks.items() if pick.tier >= min(strata))
    raise Refusal(Reason.OUT_OF_REACH, goal, hint=pick_needed)


def _current_goal(game: Game) -> str:
    """Return the saved goal, or `DEEPER` if a broken pick has put that out of reach."""
    goal = game.save.tasks.goal
    return goal if goal == DEEPER or goal in goals_in_reach(game) else DEEPER


def _stops_too_shallow(game: Game) -> bool:
    """Whether the dug and queued shaft ends just above a stratum that the pick can now dig."""

    def is_open(position: int) -> bool:
        return bool(game.save.world.dug >> position & 1) or position in game.save.tasks.positions

    tops = (index * STRATUM_TILES + SHAFT_X for index in range(1, picks.tier(game) + 1))
    return any(is_open(top - WIDTH) and not is_open(top) for top in tops)


def _replace_tail(queue: TaskQueue, kept: int, path: list[tuple[int, str]]) -> None:
    for index in reversed(range(kept, len(queue))):
        queue.cancel_task_at(index)
    for position, tile in path:
        queue.add_task(position, tile)


def _top_up_queue(game: Game) -> int:
    """Fill the queue towards the current goal, and return how many tiles were added."""
    queue = TaskQueue(game)
    path = list(_path(game, _current_goal(game), len(queue), None))
    _replace_tail(queue, len(queue), path)
    return len(path)


def _free_slots(game: Game, kept: int) -> int:
    rules = game.rules.digging
    if game.run.tutorial_clock_frozen:
        return min(rules.queue_tiles, rules.tutorial_tiles - game.run.blocks_mined) - kept
    return rules.queue_tiles - kept


def _path(game: Game, goal: str, kept: int, max_tiles: int | None) -> Iterator[tuple[int, str]]:
    """Yield as much of `_full_path` as fits in the queue after its first `kept` tasks."""
    tasks, durations = game.save.tasks, picks.tile_seconds(game, picks.in_hand(game))
    seconds = sum(map(durations.__getitem__, tasks.tiles[:kept]))
    free = _free_slots(game, kept)
    count = min(free, max_tiles or free)
    for _, task in zip(range(count), _full_path(game, goal, kept), strict=False):
        seconds += durations[task[1]]
        if seconds > game.rules.digging.queue_seconds:
            return
        yield task


def _full_path(game: Game, goal: str, kept: int) -> Iterator[tuple[int, str]]:
    """Yield (position, tile id) for any rubble, from the top down, and then towards the goal."""
    queued = tile_set(game.save.tasks.positions[:kept])
    for position in sorted(positions_in(game.save.world.rubble & ~queued)):
        yield position, RUBBLE
    ids, index, layer = terrain.tile_ids(game.content), -1, b""
    for position in Planner(game, queued).route(goal):
        if position // STRATUM_TILES != index:
            index = position // STRATUM_TILES
            layer = terrain.stratum_tiles(game, index)
        yield position, ids[layer[position % STRATUM_TILES]]


def _planning_refusal(game: Game, goal: str, kept: int) -> Refusal:
    if game.run.tutorial_clock_frozen and _free_slots(game, kept) <= 0:
        return Refusal(Reason.TUTORIAL_DUG, need=game.rules.digging.tutorial_tiles)
    if next(_full_path(game, goal, kept), None) is None:
        return Refusal(Reason.DUG_OUT, goal)
    return Refusal(Reason.QUEUE_FULL)
