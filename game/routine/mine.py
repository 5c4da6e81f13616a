"""The chores in the mine: spend the remaining shifts, and leave the queue full.

Both follow one order: just enough of each material that is wanted, and then downwards.
"""

from collections.abc import Iterator
from contextlib import suppress

from game.core import Game
from game.idle.moves import Move, Verb
from game.refusals import Refusal
from game.routine import sources
from game.routine.plan import Plan
from game.state.digger import DEEPER
from game.systems.mine import digging
from game.systems.mine.task_queue import TaskQueue


def shifts_and_queue(game: Game, plan: Plan) -> Iterator[Move]:
    """Dig with every shift that is left. With none, still fill a queue that is running short."""
    chosen = _followed_goal(game, plan)
    is_short = TaskQueue(game).seconds_left() < game.rules.work.short_queue_seconds
    if (plan.shifts and game.save.tasks.tiles) or (
        (plan.shifts or is_short) and digging.can_plan_more(game, chosen or DEEPER)
    ):
        yield Move(Verb.DIG, chosen or next(iter(plan.to_dig), DEEPER), plan.shifts)


def aim_queue(game: Game, plan: Plan) -> None:
    """Plan the queue afresh for what is wanted, unless it follows the player's own goal."""
    if _followed_goal(game, plan):
        with suppress(Refusal):  # It is full already.
            digging.plan(game)
        return
    if (queued := len(game.save.tasks.tiles)) > 1:
        digging.trim_queue(game, queued - 1)  # The first tile may be part dug.
    rules, most = game.rules.work, game.rules.digging.queue_tiles
    count = rules.seams if digging.is_at_pick_limit(game) else rules.seams_while_descending
    goals = {key: sources.tiles_for(game, key, plan.to_dig[key]) for key in [*plan.to_dig][:count]}
    for goal, tiles in (goals | {DEEPER: most}).items():
        with suppress(Refusal):  # The queue is full, or has all the ground that is left.
            digging.plan(game, goal, min(tiles, most), is_chosen=False)


def _followed_goal(game: Game, plan: Plan) -> str | None:
    """Return the goal that the player chose, while there is any of it left to dig."""
    tasks = game.save.tasks
    if not (tasks.is_goal_chosen and plan.follows_chosen_goal):
        return None
    if tasks.goal == DEEPER:
        return None if digging.is_at_pick_limit(game) else DEEPER
    is_left = tasks.goal in digging.goals_in_reach(game) and not digging.is_goal_exhausted(game)
    return tasks.goal if is_left else None
