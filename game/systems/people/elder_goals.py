"""The village elder's goals: a fixed sequence of tasks, each rewarded as soon as it is met.

A run's save counts the goals done in `council.goal`, and sets `village_chain_done` after the last.
The goals are announced in the line (run) that teaches them, and paid silently in later ones.
"""

from game.core import Game
from game.state.events import EventKind
from game.systems import unlocks
from game.systems.siege import walls
from game.systems.stores import goods


def current_goal(game: Game) -> str | None:
    """Return the next goal's id, or None if all are done or the tutorial has the clock frozen."""
    if game.run.village_chain_done or game.run.tutorial_clock_frozen:
        return None
    ids = list(game.content.goals)
    return ids[min(game.save.council.goal, len(ids) - 1)]  # An update may have removed goals.


def is_teaching(game: Game) -> bool:
    """Whether the goals are announced, as they are until the player has played a line at length."""
    earlier = [row for row in game.profile.top_runs if row.run_uuid != game.run.run_uuid]
    return all(row.days < game.rules.line.taught_days for row in earlier)


def reward_goals(game: Game) -> None:
    while (key := current_goal(game)) and unlocks.is_met(game, game.content.goals[key].needs):
        goal = game.content.goals[key]
        game.save.council.goal += 1
        game.run.village_chain_done = game.save.council.goal >= len(game.content.goals)
        if is_teaching(game):
            game.emit(EventKind.GOAL_DONE, key)
        goods.give(game, goal.gives)
        if goal.standing_orders:  # Villagers can now build the wall by themselves.
            walls.unlock_standing_orders(game)
