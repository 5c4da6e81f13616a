"""The ledger screen: the full summary of an absence, and the lines that may not fit /status."""

from bot.routes import navigation
from bot.screens.home.panel_lines import feature_lines
from bot.screens.kit import (
    away_summary,
    forecast_words,
    frame,
    headlines,
    time_words,
    timers,
    words,
)
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game.state.summary import Summary


def ledger(turn: Turn[object]) -> Screen:
    """Show everything from the start of the last absence until now, even what was shown before."""
    game, summary = turn.game, turn.game.save.ledger
    outlook = [forecast_words.time_left(turn), *forecast_words.danger_lines(turn)]
    features = feature_lines(turn) if game.is_ticking else []
    return frame.bare_screen(
        turn,
        f"The ledger of the last {time_words.span(turn, summary.elapsed_seconds)}",
        away_summary.news_text(turn),
        words.lines(
            *(line.text for line in away_summary.warning_lines(game, summary)),
            *(line.text for line in headlines.from_summary(game, summary)),
        ),
        words.lines(away_summary.totals_text(game.content, summary), _wall_blocks_line(summary)),
        "*Work and Brace are counted here. Your other moves were told at the time.*",
        "" if game.run.is_dead else words.lines(*outlook, timers.status_lines(turn)),
        words.lines(timers.surge_line(game) if features else "", *(line.text for line in features)),
        rows=[[Button("Stores", navigation.Stores()), frame.HOME], frame.GO_TO],
    )


def _wall_blocks_line(summary: Summary) -> str:
    figures = (
        ("Blocks raised", summary.walls_raised),
        ("Blocks eaten", summary.walls_destroyed),
    )
    return words.dotted(*(f"{label}: {number:,}" for label, number in figures if number))
