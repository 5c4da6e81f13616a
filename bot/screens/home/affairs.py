"""All that wants a line or a button on the panel. A feature adds one function to `AFFAIRS`.

Each yields `Matter`s, which `matters.chosen` cuts to the budget. The ledger shows them all.
"""

from collections.abc import Callable, Iterable, Iterator

from bot.routes import places
from bot.routes.hold import HoldPage
from bot.screens.home import in_force, omen, relics, tale
from bot.screens.kit import bell_words, results, time_words, timers, words
from bot.screens.kit.matters import Matter, Part, Rank
from bot.screens.kit.screen import Button
from bot.screens.line import feat, heirs, refuge
from bot.turns.turn import Turn
from game.lifecycle import hollow
from game.systems import unlocks
from game.systems.people import council, scout

_NEW_FOR_DAYS = 4


def _held_clock(turn: Turn[object]) -> Iterator[Matter]:
    yield Matter(Rank.ALWAYS, bell_words.held(turn), part=Part.OUTLOOK)


def _dig_goal(turn: Turn[object]) -> Iterator[Matter]:
    if text := results.worked_out(turn.game):
        yield Matter(Rank.PRESSING, text, [Button("Choose a goal", places.DigSite())])


def _scout(turn: Turn[object]) -> Iterator[Matter]:
    if (visit := scout.visit(turn.game)) is not None:
        stay = time_words.wait(turn, scout.seconds_to_change(turn.game))
        yield Matter(
            Rank.NOTABLE if visit else Rank.PRESSING,
            f"🐎 The scout is trading for {stay} more.",
            [Button("Trade", places.VillageHall())],
        )


def _hollow(turn: Turn[object]) -> Iterator[Matter]:
    game = turn.game
    days = game.run.days_survived - game.rules.hollow.told_of_day
    if days >= 0 and hollow.is_open(game) and hollow.village_lasts(game, 1):
        is_new = days < _NEW_FOR_DAYS and not game.save.hollow.trips
        rank = Rank.PRESSING if is_new else Rank.ROUTINE
        visit = Button("Black Hollow", places.BlackHollow())
        yield Matter(rank, "🕯️ Black Hollow stands open.", [visit])


def _watches(turn: Turn[object]) -> Iterator[Matter]:
    if turn.watches_here >= turn.game.content.hold.watches.most:
        yield Matter(
            Rank.NOTABLE,
            f"🏰 All {turn.watches_here} of your watches are ready for this server's Hold.",
            [Button("The Hold", HoldPage())],
        )


def _goal(turn: Turn[object]) -> Iterator[Matter]:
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
    yield Matter(Rank.ROUTINE, timers.weather(turn.game), part=Part.OUTLOOK)


AFFAIRS: tuple[Callable[[Turn[object]], Iterable[Matter]], ...] = (
    _held_clock,
    refuge.on_the_panel,
    omen.on_the_panel,
    heirs.on_the_panel,
    _dig_goal,
    tale.waiting,
    relics.on_the_panel,
    _scout,
    in_force.conditions,
    _hollow,
    feat.on_the_panel,
    _watches,
    _goal,
    _weather,
)
"""Asked only while the clock runs. Among matters of one rank, the earlier gets the room."""


def affairs(turn: Turn[object]) -> list[Matter]:
    return [matter for affair in AFFAIRS for matter in affair(turn)]
