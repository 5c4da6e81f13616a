"""A paused run earns nothing, loses nothing and takes no action on the world."""

from game.core import Game
from game.refusals import Reason, Refusal


def pause_game(game: Game) -> None:
    game.require_active()
    game.save.settle_pause(asked=True)


def resume_game(game: Game) -> None:
    """A death or an expedition pauses the run too, and only its own ending lifts that."""
    if game.run.is_dead:
        raise Refusal(Reason.DEAD)
    if game.is_world_input_blocked:
        raise Refusal(Reason.IN_THE_HOLLOW)
    if not game.save.clock.is_paused:
        raise Refusal(Reason.NOT_PAUSED)
    game.save.settle_pause(asked=False)
