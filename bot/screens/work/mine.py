"""The dig screen, and the page that lists the queue of tiles to be dug.

The queue digs by itself over time, and a shift is an action point that digs some of it at once.
`message` is shown at the top, and is usually an action's result.
"""

from collections import Counter

from discord import ButtonStyle

from bot import art
from bot.routes import navigation
from bot.routes.work import Dig, DigQueue, PlanDig, ReleaseGoal, TrimQueue
from bot.screens.kit import (
    forecast_words,
    frame,
    results,
    time_words,
    timers,
    tutorial_words,
    words,
)
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.state.digger import DEEPER
from game.systems.digger import hand_work, tutorial
from game.systems.mine import digging, picks, terrain
from game.systems.mine.task_queue import Task, TaskQueue

AUTO = "auto"  # The goal that is typed to let Work choose again.

_TILES_PER_PAGE = 12
_TRIM_SIZES = (1, 10, 50, 100, 200)  # In tiles.
_FIRST_DIG_NOTE = "✅ **That was step 1.** The queue digs on by itself while you are away."


def mine_page(turn: Turn[object], message: str = "") -> Screen:
    game = turn.game
    queue, step = game.save.tasks, tutorial_words.opening_step(game)
    stratum = words.name(game.content, terrain.stratum_at(game.content, game.run.depth_reached))
    status = words.lines(
        forecast_words.time_left(turn),
        "⛏️ " + words.dotted(timers.queue_text(turn), timers.shifts_text(turn)),
        results.exhausted_goal_line(game)
        or f"Digging **{results.dig_goal_text(game, queue.goal)}**",
        "Work keeps to this goal while it can." if queue.is_goal_chosen else "",
        timers.pick_text(game),
        _pick_limit_text(game),
        timers.weather_and_surge_lines(game),
    )
    goals = [
        Option(label, PlanDig(key), detail, icon=key)
        for key, label, detail in dig_goals(game)
        if key != AUTO
    ]
    return frame.screen(
        turn,
        words.dotted(
            words.digger(game),
            f"Day {game.run.days_survived:,}",
            f"{game.run.depth_reached} m, in {stratum}",
        ),
        message,
        words.lines(_FIRST_DIG_NOTE if turn.news.first_run and queue.tiles else "", step.text),
        status,
        rows=[step.buttons, _dig_buttons(game), Menu("Dig for… (replaces the queue)", goals)],
        picture=art.cross_section(game),
    )


def dig_goals(game: Game) -> list[tuple[str, str, str]]:
    """Return the id, name and detail of each thing that the player can dig for, then `AUTO`."""
    content, stock = game.content, game.save.inventory
    goals = [
        (key, "Deeper", "Sink the shaft as far as the pick allows")
        if key == DEEPER
        else (key, words.capital(words.name(content, key)), f"{stock.get(key, 0):,} in store")
        for key in digging.goals_in_reach(game)
    ]
    return [*goals, (AUTO, "Auto", "Let Work choose what to dig for")]


def _dig_buttons(game: Game) -> list[Button]:
    shifts = hand_work.shifts_left(game)
    buttons = [Button("Dig" if shifts else "Fill the queue", Dig(), ButtonStyle.primary)]
    # Shifts do not regenerate during the tutorial, which needs one left for gathering rocks.
    if shifts > 1 and tutorial.current_step(game) is not tutorial.Step.ROCKS:
        buttons.append(Button(f"Dig all {shifts} shifts", Dig(shifts=shifts)))
    if game.save.tasks.tiles:
        buttons.append(Button("Queue", DigQueue()))
    if game.save.tasks.is_goal_chosen:
        buttons.append(Button("Let Work choose", ReleaseGoal()))
    return buttons


def _pick_limit_text(game: Game) -> str:
    """Name the pick that is needed next, once the shaft is as deep as the present one can dig."""
    content, tier = game.content, picks.tier(game)
    better = next((pick for pick in content.picks.values() if pick.tier > tier), None)
    if better is None or not digging.is_at_pick_limit(game):
        return ""
    next_stratum = [*content.strata.values()][tier + 1].name
    return f"It takes {words.a(better.name)}, from the workshop, to dig in {next_stratum}."


def queue_page(turn: Turn[object], page: int = 0, message: str = "") -> Screen:
    game = turn.game
    queue = TaskQueue(game).listing()
    page, pages = frame.clamp_page(page, len(queue), _TILES_PER_PAGE)
    start = page * _TILES_PER_PAGE
    counts = Counter(_material_name(game, task) for task in queue)
    listed = [
        words.dotted(
            f"`{number:>3}` {_material_name(game, task)}, {task.position[1]} m down",
            time_words.span(turn, task.duration - task.progress) if task.duration else "",
        )
        for number, task in enumerate(queue[start : start + _TILES_PER_PAGE], start + 1)
    ]
    trims = [
        Option(f"Drop the last {words.count(n, 'tile')}", TrimQueue(n))
        for n in _TRIM_SIZES
        if n < len(queue)
    ]
    clear = [Button("Clear the queue", TrimQueue(), ButtonStyle.danger)] if queue else []
    return frame.screen(
        turn,
        words.dotted("The dig queue", f"page {page + 1} of {pages}" if pages > 1 else ""),
        message,
        words.lines(
            timers.queue_text(turn),
            results.exhausted_goal_line(game)
            or f"Digging {results.dig_goal_text(game, game.save.tasks.goal)}",
            ", ".join(f"{number} {kind}" for kind, number in counts.most_common()),
        ),
        words.lines(*listed),
        rows=[
            frame.page_buttons(page, pages, DigQueue),
            Menu("Trim the queue…", trims),
            [*clear, Button("Mine", navigation.DigSite())],
        ],
    )


def _material_name(game: Game, task: Task) -> str:
    return words.name(game.content, task.material_id) if task.material_id else "unseen ground"
