"""Collects the lines and buttons that each feature of the game wants on the panel (/status).

To add one, write a function that yields `PanelLine`s and list it in `LINE_SOURCES`.
"""

from collections.abc import Callable, Iterable, Iterator

from bot.routes import navigation
from bot.routes.community import HoldPage
from bot.screens.home import omen, relics, tale
from bot.screens.kit import bell_words, effect_words, time_words, words
from bot.screens.kit.line_budget import PanelLine, Priority, Section
from bot.screens.kit.screen import Button
from bot.screens.line import feat, heirs, refuge
from bot.turns.turn import Turn
from game.lifecycle import hollow
from game.systems import unlocks
from game.systems.people import elder_goals

_HOLLOW_IS_NEW_FOR_DAYS = 4  # Game days for which an untried Black Hollow (a dungeon) is urged.


def _stopped_clock(turn: Turn[object]) -> Iterator[PanelLine]:
    """Yield a line that says if the bot is delaying the clock. Otherwise its text is empty."""
    yield PanelLine(Priority.ALWAYS, bell_words.stopped_clock_line(turn), section=Section.STATUS)


def _timed_conditions(turn: Turn[object]) -> Iterator[PanelLine]:
    game, day = turn.game, turn.game.run.days_survived
    for active in game.save.conditions:
        if active.from_day <= day < active.until_day:
            condition = game.content.conditions[active.id]
            left = time_words.wait(turn, game.seconds_to_day(active.until_day))
            effects = effect_words.describe(game.content, condition.effects, active.strength)
            text = f"⏳ **{condition.name}** for {left} more: {effects}."
            yield PanelLine(Priority.NOTABLE, text, section=Section.STATUS)


def _black_hollow(turn: Turn[object]) -> Iterator[PanelLine]:
    game = turn.game
    days_since_introduced = game.run.days_survived - game.rules.hollow.introduced_on_day
    if days_since_introduced >= 0 and hollow.is_open(game) and hollow.survives_trip(game, 1):
        is_new = days_since_introduced < _HOLLOW_IS_NEW_FOR_DAYS and not game.save.hollow.trips
        priority = Priority.PRESSING if is_new else Priority.ROUTINE
        visit = Button("Black Hollow", navigation.BlackHollow())
        yield PanelLine(priority, "🕯️ Black Hollow stands open.", [visit])


def _unused_watches(turn: Turn[object]) -> Iterator[PanelLine]:
    """Yield a line if the player can store no more watches (actions for the server's fortress)."""
    if turn.watches_available >= turn.game.content.hold.watches.most:
        text = f"🏰 All {turn.watches_available} of your watches are ready for this server's Hold."
        yield PanelLine(Priority.NOTABLE, text, [Button("The Hold", HoldPage())])


def _elders_goal(turn: Turn[object]) -> Iterator[PanelLine]:
    game = turn.game
    if (key := elder_goals.current_goal(game)) and elder_goals.is_teaching(game):
        goal = game.content.goals[key]
        done, needed = unlocks.progress(game, goal.needs), goal.needs.at_least
        if done >= needed:
            text = f"⭐ Done: {goal.name}. The elder rewards it at dawn, or after your next action."
        else:
            text = f"⭐ The elder's goal: {words.progress(goal.name, done, needed)}."
        yield PanelLine(Priority.NOTABLE, text)


# A paused or unstarted run shows none of these. At equal priority, the earlier gets the space.
LINE_SOURCES: tuple[Callable[[Turn[object]], Iterable[PanelLine]], ...] = (
    _stopped_clock,
    refuge.panel_lines,
    omen.panel_lines,
    heirs.panel_lines,
    tale.panel_lines,
    relics.panel_lines,
    _timed_conditions,
    _black_hollow,
    feat.panel_lines,
    _unused_watches,
    _elders_goal,
)


def feature_lines(turn: Turn[object]) -> list[PanelLine]:
    return [line for source in LINE_SOURCES for line in source(turn)]
