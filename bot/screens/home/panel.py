"""The panel (/status): what happened, how long the digger has to live, and what to do now.

The things to do are ordered so that always pressing the first button plays well. Two of them are
the game's suggestions: one "to last" (it puts off the death) and one "to grow".
"""

from dataclasses import replace

from discord import ButtonStyle

from bot import art
from bot.routes import Home, navigation
from bot.routes.line import Pause, Resume
from bot.screens.home.panel_lines import feature_lines
from bot.screens.kit import advice, away_summary, forecast_words, frame, line_budget, timers
from bot.screens.kit.line_budget import PanelLine, Priority, Section
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death, refuge
from bot.turns.turn import Turn
from game.core import Game
from game.idle.moves import THE_WALL, Suggestion, Verb
from game.idle.status import is_in_peril
from game.idle.suggestions import danger, suggest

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


def panel(turn: Turn[object], result_text: str = "", *, with_picture: bool = True) -> Screen:
    """Build the panel, or the death screen. `result_text` describes the action that led here."""
    game = turn.game
    if game.run.is_dead:
        return death.death_screen(turn, result_text)
    title, dangers = frame.heading(game), forecast_words.danger_lines(turn)
    candidates = [
        PanelLine(Priority.ALWAYS, away_summary.news_text(turn), section=Section.NEWS),
        *away_summary.summary_lines(turn),
        PanelLine(Priority.ALWAYS, result_text, section=Section.RESULT),
        PanelLine(Priority.ALWAYS, forecast_words.time_left(turn), section=Section.STATUS),
        *(PanelLine(Priority.ESSENTIAL, text, section=Section.STATUS) for text in dangers),
        *_status_and_tasks(turn),
    ]
    max_characters = line_budget.MAX_CHARACTERS - line_budget.visible_length(title)
    shown = line_budget.select(candidates, max_characters)
    # The first button must be the first thing to do, so those of the status lines go last.
    status_last = sorted(shown, key=lambda line: line.section is Section.STATUS)
    line_buttons = [button for line in status_last for button in line.buttons]
    general_buttons = [button for button in _general_buttons(turn) if button not in line_buttons]
    return frame.bare_screen(
        turn,
        title,
        *line_budget.paragraphs(shown),
        rows=[line_buttons[: line_budget.MAX_BUTTONS], general_buttons, frame.GO_TO],
        picture=art.cross_section(game) if with_picture else None,
    )


def _status_and_tasks(turn: Turn[object]) -> list[PanelLine]:
    game = turn.game
    work = PanelLine(Priority.ESSENTIAL, timers.brief_work_line(turn), section=Section.STATUS)
    if game.run.tutorial_clock_frozen and not game.save.clock.is_paused:
        return [work, advice.tutorial_step(game)]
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


def _next_steps(turn: Turn[object]) -> list[PanelLine]:
    """Return the things to do, best first, and then the other lines that features offer."""
    game = turn.game
    to_last, to_grow = suggest(game)
    if to_grow and to_grow.move.verb is Verb.PERK:
        to_grow = None  # A perk (a skill bonus to choose) has its own line.
    suggested_verbs = {idea.move.verb for idea in (to_last, to_grow) if idea}
    offered = (*refuge.advised_step(turn), *feature_lines(turn))
    others = [line for line in offered if line.verb not in suggested_verbs]
    decisions = [line for line in others if line.is_choice]
    top_decision = sorted(decisions, key=lambda line: line.priority)[:1]
    survival = advice.for_suggestion(turn, advice.TO_LAST, to_last, ButtonStyle.secondary)
    growth = advice.for_suggestion(turn, advice.TO_GROW, to_grow, ButtonStyle.secondary)
    if _is_rescue(game, to_last):
        ordered = [survival, *top_decision, growth]
    elif _can_wait(game, to_last):
        ordered = [*top_decision, growth, survival]
    else:
        ordered = [*top_decision, survival, growth]
    steps = [line for line in (*ordered, advice.tutorial_step(game)) if line.text]
    rest = [line for line in others if line not in top_decision]
    first = _as_first_step(steps[0]) if steps else _NOTHING_TO_DO
    return [first, *map(_as_later_step, steps[1:]), *rest]


def _is_rescue(game: Game, idea: Suggestion | None) -> bool:
    """Whether death is near, and the suggestion puts it off by a useful amount."""
    min_gain_seconds = game.rules.advice.min_gain_seconds
    return idea is not None and danger.is_death_near(game) and idea.seconds >= min_gain_seconds


def _can_wait(game: Game, idea: Suggestion | None) -> bool:
    """Whether the suggestion is for the wall and death is far off, so that growth comes first."""
    is_for_the_wall = idea is not None and (idea.move.verb is Verb.WALL or idea.towards == THE_WALL)
    return is_for_the_wall and not danger.is_death_near(game)


def _as_first_step(step: PanelLine) -> PanelLine:
    main, *others = step.buttons
    buttons = [replace(main, style=ButtonStyle.primary), *others]
    return replace(step, priority=Priority.ALWAYS, buttons=buttons)


def _as_later_step(step: PanelLine) -> PanelLine:
    """Remove any highlight. Keep a decision's line from being cut, since it may expire."""
    buttons = [replace(button, style=ButtonStyle.secondary) for button in step.buttons]
    priority = Priority.ESSENTIAL if step.is_choice else step.priority
    return replace(step, priority=priority, buttons=buttons)
