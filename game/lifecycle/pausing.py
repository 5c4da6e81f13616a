"""Pausing and resuming a run. While it is paused no time passes, and actions on it are refused."""

from game.core import Game
from game.refusals import Reason, Refusal


def pause_game(game: Game) -> None:
    game.require_active()
    game.save.settle_pause(asked=True)


def resume_game(game: Game) -> None:
    """Undo the player's own pause. A pause caused by a death or an expedition cannot be undone."""
    if game.run.is_dead:
        raise Refusal(Reason.DEAD)
    if game.is_world_input_blocked:
        raise Refusal(Reason.IN_THE_HOLLOW)
    if not game.save.clock.is_paused:
        raise Refusal(Reason.NOT_PAUSED)
    game.save.settle_pause(asked=False)
