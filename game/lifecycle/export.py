"""A run and its profile as plain data for the player: no luck seed, and no hidden tile."""

from dataclasses import asdict

from pydantic import JsonValue

from game.core import Game
from game.lifecycle import harrow
from game.state.codec import PROFILE, SAVE
from game.state.save import SAVE_VERSION
from game.systems.mine.task_queue import TaskQueue
from game.units import DAY, HP, RATION


def export(game: Game) -> dict[str, JsonValue]:
    return {
        "version": SAVE_VERSION,
        "units": {"day_seconds": DAY, "per_food_or_water": RATION, "per_hp": HP},
        "harrow": harrow.code(game),
        **SAVE.dump_python(game.save, mode="json", by_alias=True, exclude={"seeds"}),
        "tasks": [
            asdict(task) | {"position": list(task.position)} for task in TaskQueue(game).listing()
        ],
        "dig_goal": game.save.tasks.goal,
        "profile": PROFILE.dump_python(game.profile, mode="json", by_alias=True),
    }
