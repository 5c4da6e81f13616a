"""The ledger: all that the panel has no room for."""

from bot.routes import places
from bot.screens.home.affairs import affairs
from bot.screens.kit import (
    accounts,
    forecast_words,
    frame,
    headlines,
    returns,
    stakes,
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
    entries = words.lines(accounts.of_absence(game.content, kept), _blocks(kept))
    outlook = [forecast_words.left(turn), *stakes.dangers(turn), timers.timers(turn)]
    waiting = affairs(turn) if game.is_ticking else []
    return frame.page(
        turn,
        f"The ledger of the last {time_words.span(turn, kept.elapsed_seconds)}",
        returns.news(turn),
        words.lines(
            *(matter.text for matter in returns.warnings(game, kept)),
            *(matter.text for matter in headlines.of(game, kept)),
        ),
        entries,
        "*What you did by hand was told at the time, and is not counted here.*",
        "" if game.run.is_dead else words.lines(*outlook),
        words.lines(timers.surge(game) if waiting else "", *(matter.text for matter in waiting)),
        rows=[[Button("Stores", places.Stores()), frame.HOME], frame.GO_TO],
    )


def _blocks(kept: Summary) -> str:
    figures = (
        ("Blocks raised by villagers", kept.walls_raised),
        ("Blocks eaten", kept.walls_destroyed),
    )
    return words.dotted(*(f"{label}: {number:,}" for label, number in figures if number))
