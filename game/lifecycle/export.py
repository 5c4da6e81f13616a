"""Exports a run and its profile as JSON for the player, without the luck seed or hidden tiles."""

from dataclasses import asdict

from pydantic import JsonValue

from game.core import Game
from game.idle.warnings import check_warnings
from game.lifecycle import harrow
from game.state.codec import PROFILE, SAVE
from game.state.upgrades import SAVE_VERSION
from game.systems.mine.task_queue import TaskQueue
from game.systems.omens import answers, schedule
from game.units import DAY, HP, RATION


def export(game: Game) -> dict[str, JsonValue]:
    save = SAVE.adapter.dump_python(game.save, mode="json", by_alias=True)
    del save["seeds"]
    summary = game.save.summary
    check_warnings(game, summary)  # This fills in the two texts below, which are never stored.
    save["summary"] |= {"elapsed_display": summary.elapsed_display, "warnings": summary.warnings}
    return {
        "version": SAVE_VERSION,
        "units": {"day_seconds": DAY, "per_food_or_water": RATION, "per_hp": HP},
        "harrow": harrow.code(game),  # the code with which others can play the same map
        **save,
        "tasks": [
            asdict(task) | {"position": list(task.position)} for task in TaskQueue(game).listing()
        ],
        "omens": _omens(game),
        "dig_goal": game.save.tasks.goal,
        "profile": PROFILE.adapter.dump_python(game.profile, mode="json", by_alias=True),
    }


def _omens(game: Game) -> list[JsonValue]:
    """Return the past omens (timed events) with scores, then the running and coming ones."""
    known: list[dict[str, JsonValue]] = [asdict(omen) for omen in schedule.upcoming(game)]
    if current := game.save.omens.current:  # It is the first of those known.
        part = answers.progress(game)
        known[0]["score"], known[0]["chosen"] = answers.score(game), current.chosen
        known[0]["done"] = {part.answer.work.value: part.done} if part else {}
    return [*map(asdict, game.save.omens.met), *known]
