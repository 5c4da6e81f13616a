"""The screen that asks for confirmation of a move that would bring the digger's death closer."""

from discord import ButtonStyle

from bot.routes import Route
from bot.screens.kit import forecast_words, frame, time_words, words
from bot.screens.kit.screen import Button, Screen
from bot.turns.costly_moves import TooCostly
from bot.turns.turn import Turn


def confirmation(turn: Turn[object], route: Route, costly: TooCostly) -> Screen:
    """Ask whether to do the move `route` anyway. `costly` holds what it would have led to."""
    game, loss = turn.game, costly.loss
    span = f"{'more than ' if loss.at_least else ''}**{time_words.span(turn, loss.seconds)}**"
    subject = "If it turns out badly, that" if loss.at_worst else "That"
    time_left = time_words.until(turn, loss.after.death_at or loss.after.horizon)
    confirm = Button(
        "Do it anyway", route.shortened(game), ButtonStyle.danger, accepted_seconds=loss.seconds
    )
    return frame.screen(
        turn,
        "This move costs time",
        words.lines(
            words.sentences(
                f"⚠️ {subject} would bring the end {span} closer.",
                forecast_words.wall_goods_note(costly.game),
            ),
            f"It would leave you **{time_left}**. Nothing has been done or spent yet.",
            forecast_words.line_end_warning(game, loss.after),
        ),
        rows=[[confirm]],
    )
