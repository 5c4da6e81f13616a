"""The village elder's goals: a fixed sequence of tasks, each rewarded as soon as it is met.

A run's save counts the goals done in `council.goal`, and sets `village_chain_done` after the last.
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


def reward_goals(game: Game) -> None:
    while (key := current_goal(game)) and unlocks.is_met(game, game.content.goals[key].needs):
        goal = game.content.goals[key]
        game.save.council.goal += 1
        game.run.village_chain_done = game.save.council.goal >= len(game.content.goals)
        game.emit(EventKind.GOAL_DONE, key)
        goods.give(game, goal.gives)
        if goal.standing_orders:  # Villagers can now build the wall by themselves.
            walls.unlock_standing_orders(game)
