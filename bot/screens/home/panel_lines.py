"""Collects the lines and buttons that each feature of the game wants on the panel (/status).

To add one, write a function that yields `PanelLine`s and list it in `LINE_SOURCES`.
`line_budget.select` keeps those that fit on the panel, and the ledger screen shows them all.
"""

from collections.abc import Callable, Iterable, Iterator

from bot.routes import places
from bot.routes.hold import HoldPage
from bot.screens.home import omen, relics, tale
from bot.screens.kit import bell_words, effect_words, results, time_words, timers, words
from bot.screens.kit.matters import Matter, Part, Rank
from bot.screens.kit.screen import Button
from bot.screens.line import feat, heirs, refuge
from bot.turns.turn import Turn
from game import dawns
from game.lifecycle import hollow
from game.systems import unlocks
from game.systems.people import council, scout

_HOLLOW_IS_NEW_FOR_DAYS = 4


def _stopped_clock(turn: Turn[object]) -> Iterator[Matter]:
    yield Matter(Rank.ALWAYS, bell_words.stopped_clock_line(turn), part=Part.OUTLOOK)


def _exhausted_dig_goal(turn: Turn[object]) -> Iterator[Matter]:
    if text := results.worked_out(turn.game):
        yield Matter(Rank.PRESSING, text, [Button("Choose a goal", places.DigSite())])


def _scout(turn: Turn[object]) -> Iterator[Matter]:
    if (visit_number := scout.visit(turn.game)) is not None:
        stay = time_words.wait(turn, scout.seconds_to_change(turn.game))
        priority = Rank.NOTABLE if visit_number else Rank.PRESSING
        trade = Button("Trade", places.VillageHall())
        yield Matter(priority, f"🐎 The scout is trading for {stay} more.", [trade])


def _timed_conditions(turn: Turn[object]) -> Iterator[Matter]:
    game, day = turn.game, turn.game.run.days_survived
    for active in game.save.conditions:
        if active.from_day <= day < active.until_day:
            condition = game.content.conditions[active.id]
            left = time_words.wait(turn, dawns.seconds_to_day(game, active.until_day))
            effects = effect_words.lasting(game.content, condition.effects, active.strength)
            text = f"⏳ **{condition.name}** for {left} more: {effects}."
            yield Matter(Rank.NOTABLE, text, part=Part.OUTLOOK)


def _black_hollow(turn: Turn[object]) -> Iterator[Matter]:
    game = turn.game
    days_since_introduced = game.run.days_survived - game.rules.hollow.told_of_day
    if days_since_introduced >= 0 and hollow.is_open(game) and hollow.village_lasts(game, 1):
        is_new = days_since_introduced < _HOLLOW_IS_NEW_FOR_DAYS and not game.save.hollow.trips
        priority = Rank.PRESSING if is_new else Rank.ROUTINE
        visit = Button("Black Hollow", places.BlackHollow())
        yield Matter(priority, "🕯️ Black Hollow stands open.", [visit])


def _unused_watches(turn: Turn[object]) -> Iterator[Matter]:
    if turn.watches_here >= turn.game.content.hold.watches.most:
        text = f"🏰 All {turn.watches_here} of your watches are ready for this server's Hold."
        yield Matter(Rank.NOTABLE, text, [Button("The Hold", HoldPage())])


def _elders_goal(turn: Turn[object]) -> Iterator[Matter]:
    game = turn.game
    if key := council.current_goal(game):
        goal = game.content.goals[key]
        done, needed = unlocks.progress(game, goal.needs), goal.needs.at_least
        if done >= needed:
            text = f"⭐ Done: {goal.name}. The elder rewards it at dawn, or after your next action."
        else:
            text = f"⭐ The elder's goal: {words.progress(goal.name, done, needed)}."
        yield Matter(Rank.NOTABLE, text)


def _weather(turn: Turn[object]) -> Iterator[Matter]:
    yield Matter(Rank.ROUTINE, timers.weather_line(turn.game), part=Part.OUTLOOK)


# These are called only while the clock runs. At equal priority, the earlier line gets the space.
LINE_SOURCES: tuple[Callable[[Turn[object]], Iterable[Matter]], ...] = (
    _stopped_clock,
    refuge.on_the_panel,
    omen.on_the_panel,
    heirs.on_the_panel,
    _exhausted_dig_goal,
    tale.on_the_panel,
    relics.on_the_panel,
    _scout,
    _timed_conditions,
    _black_hollow,
    feat.on_the_panel,
    _unused_watches,
    _elders_goal,
    _weather,
)


def feature_lines(turn: Turn[object]) -> list[Matter]:
    return [line for source in LINE_SOURCES for line in source(turn)]
