"""The panel (/status): what happened, how long the digger has to live, and what to do now.

The things to do are ordered so that always pressing the first button plays well: any choice that
waits, then Work (or Brace, close to a death), and Refresh once nothing is left.
"""

from collections.abc import Iterable
from dataclasses import replace

from discord import ButtonStyle

from bot import art
from bot.routes import Home, Route, navigation
from bot.routes.line import Pause, Resume
from bot.screens.home.panel_lines import feature_lines
from bot.screens.kit import (
    away_summary,
    forecast_words,
    frame,
    line_budget,
    routine_words,
    timers,
    tutorial_words,
)
from bot.screens.kit.line_budget import PanelLine, Priority, Section
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death, refuge
from bot.turns.turn import Turn
from game.idle import offers
from game.idle.moves import Move
from game.idle.status import is_in_peril
from game.routine import Routine

# Shown when a button is pressed after its offer has changed or expired.
CHOICE_EXPIRED = "**That choice has passed.** This is how things stand now."

_PAUSED = PanelLine(
    Priority.ALWAYS,
    "⏸️ **Paused.** Nothing is earned and nothing is lost until you resume.",
    [Button("Resume", Resume(), ButtonStyle.success)],
    Section.RESULT,
)
_IN_THE_HOLLOW = PanelLine(  # Black Hollow is a dungeon. A trip into it pauses the run.
    Priority.ALWAYS,
    "🕯️ **Away in Black Hollow.** The clock and all work wait until the trip is over.",
    [Button("Back to the Hollow", navigation.BlackHollow(), ButtonStyle.primary)],
    Section.RESULT,
)

_REFRESH = Button("Refresh", Home(), emoji="🔄")

_NOTHING_TO_DO = PanelLine(Priority.ALWAYS, "✅ That is all for now.", [_REFRESH])
_NO_RESCUE = PanelLine(Priority.ALWAYS, routine_words.NO_RESCUE, [_REFRESH])


def panel(turn: Turn[object], result_text: str = "", *, with_picture: bool = True) -> Screen:
    """Build the panel, or the death screen. `result_text` describes the action that led here."""
    if turn.game.run.is_dead:
        return death.death_screen(turn, result_text)
    result = PanelLine(Priority.ALWAYS, result_text, section=Section.RESULT)
    return _living_panel(turn, [result, *_status_and_tasks(turn, Priority.ESSENTIAL)], with_picture)


def after_routine(turn: Turn[list[Move]], done: Routine, *, with_picture: bool = True) -> Screen:
    """Build the panel that follows Work or Brace. Neither can kill the digger."""
    rest = _status_and_tasks(turn, Priority.PRESSING)  # The queue and the shifts are dealt with.
    return _living_panel(turn, [*routine_words.result_lines(turn, done), *rest], with_picture)


def _living_panel(turn: Turn[object], lines: list[PanelLine], with_picture: bool) -> Screen:
    game = turn.game
    title, dangers = frame.heading(game), forecast_words.danger_lines(turn)
    candidates = [
        PanelLine(Priority.ALWAYS, away_summary.news_text(turn), section=Section.NEWS),
        *away_summary.summary_lines(turn),
        PanelLine(Priority.ALWAYS, forecast_words.time_left(turn), section=Section.STATUS),
        *(PanelLine(Priority.ESSENTIAL, text, section=Section.STATUS) for text in dangers),
        *lines,
    ]
    max_characters = line_budget.MAX_CHARACTERS - line_budget.visible_length(title)
    shown = line_budget.select(candidates, max_characters)
    # The first button must be the first thing to do, so those of the status lines go last.
    status_last = sorted(shown, key=lambda line: line.section is Section.STATUS)
    line_buttons = _without_repeats(button for line in status_last for button in line.buttons)
    line_buttons = line_buttons[: line_budget.MAX_BUTTONS]
    shown_routes = [button.route for button in line_buttons]
    general_buttons = [one for one in _general_buttons(turn) if one.route not in shown_routes]
    return frame.bare_screen(
        turn,
        title,
        *line_budget.paragraphs(shown),
        rows=[line_buttons, general_buttons, frame.GO_TO],
        picture=art.cross_section(game) if with_picture else None,
    )


def _status_and_tasks(turn: Turn[object], queue_priority: Priority) -> list[PanelLine]:
    game = turn.game
    work = PanelLine(queue_priority, timers.brief_work_line(turn), section=Section.STATUS)
    if game.run.tutorial_clock_frozen and not game.save.clock.is_paused:
        return [work, tutorial_words.current_step(game)]
    is_walled = all(front.layers for front in game.save.maw.fronts)
    priority = Priority.NOTABLE if is_walled and not is_in_peril(game) else Priority.ESSENTIAL
    siege = PanelLine(priority, timers.brief_siege_line(turn), section=Section.STATUS)
    if game.save.clock.is_paused:
        return [_IN_THE_HOLLOW if game.is_world_input_blocked else _PAUSED, siege, work]
    return [siege, work, *_next_steps(turn)]


def _general_buttons(turn: Turn[object]) -> list[Button]:
    game = turn.game
    ledger = [frame.LEDGER] if away_summary.is_absence(turn) else []
    if game.save.clock.is_paused:
        return ledger
    if game.run.tutorial_clock_frozen:
        return [_REFRESH, *ledger]
    return [_REFRESH, Button("Pause", Pause()), frame.LEDGER]


def _without_repeats(buttons: Iterable[Button]) -> list[Button]:
    by_route: dict[Route, Button] = {}
    for button in buttons:
        by_route.setdefault(button.route, button)
    return [*by_route.values()]


def _next_steps(turn: Turn[object]) -> list[PanelLine]:
    """Return the things to do, in order, and then the other lines that features offer."""
    others = [*refuge.advised_step(turn), *feature_lines(turn)]
    choices = [line for line in others if line.is_choice]
    top_choice = sorted(choices, key=lambda line: line.priority)[:1]
    chores = _chores(turn, says_if_none=not top_choice)
    first, *later = (*top_choice, *chores, tutorial_words.current_step(turn.game))
    rest = [line for line in others if line not in top_choice]
    return [_as_first_step(first), *map(_without_highlight, (*later, *rest))]


def _chores(turn: Turn[object], *, says_if_none: bool) -> list[PanelLine]:
    """Return the lines of Work and Brace. If neither is to be pressed, Refresh can come first."""
    offered = offers.on_offer(turn.game)
    second = [offer for offer in (offered.work, offered.brace) if offer is not offered.first]
    lines = [routine_words.offer_line(turn, offer) for offer in (offered.first, *second) if offer]
    if offered.first or not says_if_none:
        return lines
    return [_NO_RESCUE if offers.is_urgent(turn.game) else _NOTHING_TO_DO, *lines]


def _as_first_step(step: PanelLine) -> PanelLine:
    """Highlight the first button, and any others that answer the same question."""
    kind = type(step.buttons[0].route)
    buttons = [
        replace(button, style=ButtonStyle.primary) if type(button.route) is kind else button
        for button in step.buttons
    ]
    return replace(step, priority=Priority.ALWAYS, buttons=buttons)


def _without_highlight(line: PanelLine) -> PanelLine:
    buttons = [replace(button, style=ButtonStyle.secondary) for button in line.buttons]
    return replace(line, buttons=buttons)
