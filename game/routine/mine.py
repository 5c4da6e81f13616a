"""The chores in the mine: spend the remaining shifts, and leave the queue full.

Both follow one order: just enough of each material that is wanted, and then downwards.
"""

from collections.abc import Iterator
from contextlib import suppress

from game.core import Game
from game.idle.moves import Move, Verb
from game.refusals import Refusal
from game.routine import sources
from game.routine.plan import Plan, Seam, Step
from game.state.digger import DEEPER
from game.systems.mine import digging
from game.systems.mine.task_queue import TaskQueue


def shifts_and_queue(game: Game, plan: Plan) -> Iterator[Step]:
    """Dig with every shift that is left. With none, still fill a queue that is running short."""
    is_short = TaskQueue(game).seconds_left() < game.rules.work.short_queue_seconds
    if (plan.shifts and game.save.tasks.tiles) or (
        (plan.shifts or is_short)
        and digging.can_plan_more(game, _followed_goal(game, plan) or DEEPER)
    ):
        yield _queue_step(game, plan)


def _queue_step(game: Game, plan: Plan) -> Step:
    if goal := _followed_goal(game, plan):
        return Step(Move(Verb.DIG, goal, plan.shifts))
    first = _seams(game, plan)[0]
    return Step(Move(Verb.DIG, first.goal, plan.shifts), first.towards)


def dig(game: Game, plan: Plan, shifts: int) -> None:
    """Plan the queue afresh, unless it follows the player's goal, and dig its start by hand."""
    if _followed_goal(game, plan):
        with suppress(Refusal):  # It is full already.
            digging.plan(game)
    else:
        _replan(game, _seams(game, plan))
    if shifts:
        digging.dig(game, shifts=shifts)


def _replan(game: Game, seams: list[Seam]) -> None:
    if (queued := len(game.save.tasks.tiles)) > 1:
        digging.trim_queue(game, queued - 1)  # The first tile may be part dug.
    most = game.rules.digging.queue_tiles
    for seam in seams:
        tiles = sources.tiles_for(game, seam.goal, seam.amount) if seam.amount else most
        with suppress(Refusal):  # The queue is full, or has all the ground that is left.
            digging.plan(game, seam.goal, min(tiles, most), is_chosen=False)


def _followed_goal(game: Game, plan: Plan) -> str | None:
    """Return the goal that the player chose, while there is any of it left to dig."""
    tasks = game.save.tasks
    if not (tasks.is_goal_chosen and plan.follows_chosen_goal):
        return None
    if tasks.goal == DEEPER:
        return None if digging.is_at_pick_limit(game) else DEEPER
    is_left = tasks.goal in digging.goals_in_reach(game) and not digging.is_goal_exhausted(game)
    return tasks.goal if is_left else None


def _seams(game: Game, plan: Plan) -> list[Seam]:
    """Return the first few materials that are wanted, each once, and then `DEEPER`."""
    seams: dict[str, Seam] = {}
    for seam in plan.to_dig:
        if seam.amount:
            seams.setdefault(seam.goal, Seam(seam.goal, 0, seam.towards)).amount += seam.amount
    rules = game.rules.work
    count = rules.seams if digging.is_at_pick_limit(game) else rules.seams_while_descending
    return [*list(seams.values())[:count], Seam(DEEPER)]
