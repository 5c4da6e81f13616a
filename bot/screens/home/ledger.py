"""The ledger: all that the panel has no room for."""

from bot.routes import places
from bot.screens.home.affairs import affairs
from bot.screens.kit import (
    accounts,
    forecast_words,
    frame,
    headlines,
    returns,
    time_words,
    timers,
    words,
)
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game.state.summary import Summary


def ledger(turn: Turn[object]) -> Screen:
    """From the start of the last absence until now, whatever has been shown of it already."""
    game, kept = turn.game, turn.game.save.ledger
    entries = words.lines(accounts.itemised(game.content, kept), _work(kept), _people(kept))
    waiting = affairs(turn) if game.is_ticking else []
    return frame.page(
        turn,
        f"The ledger of the last {time_words.span(turn, kept.elapsed_seconds)}",
        returns.news(turn),
        words.lines(
            *(matter.text for matter in returns.warnings(turn)),
            *(matter.text for matter in headlines.of(game, kept)),
        ),
        entries or "Nothing came or went.",
        "*What you did by hand was told at the time, and is not counted here.*",
        "" if game.run.is_dead else words.lines(forecast_words.left(turn), timers.timers(turn)),
        words.lines(timers.surge(game) if waiting else "", *(matter.text for matter in waiting)),
        rows=[[Button("Stores", places.Stores()), frame.HOME], frame.GO_TO],
    )


def _work(kept: Summary) -> str:
    return _figures(
        ("Tiles dug", kept.tiles_dug),
        ("Blocks raised by villagers", kept.walls_raised),
        ("Blocks eaten", kept.walls_destroyed),
    )


def _people(kept: Summary) -> str:
    return _figures(
        ("Souls who moved away", kept.villagers_left),
        ("Dead of hunger or thirst", kept.villagers_lost_hunger),
        ("Dead of Black Rot", kept.villagers_lost_black_rot),
        ("Taken by the ritual", kept.villagers_lost_ritual),
    )


def _figures(*figures: tuple[str, int]) -> str:
    return words.dotted(*(f"{label}: {number:,}" for label, number in figures if number))
