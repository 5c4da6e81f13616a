"""Buttons for the life of a line: its clock, its calling and its heirs."""

from bot.routes import Route
from game.core import Game


def occasion(game: Game) -> str:
    """What a choice is offered for: this run, this digger, and this stage of their life."""
    run = game.run
    stage = "dead" if run.is_dead else "new" if run.tutorial_clock_frozen else "alive"
    return f"{run.run_uuid[:8]}{stage}{run.generation}"


class Pause(Route):
    pass


class Resume(Route):
    pass


class SkipTutorial(Route):
    pass


class ChooseCalling(Route):
    calling: str
    occasion: str | None = None
    confirmed: bool = False


class CarryOn(Route):
    occasion: str | None = None
    """None for the command, which always means the present."""
    calling: str | None = None
    confirmed: bool = False
    by_command: bool = False


class ChoosePerk(Route):
    perk: str


class OpenGravestone(Route):
    pass
