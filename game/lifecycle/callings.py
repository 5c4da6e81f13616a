"""Choosing a calling, which starts the clock, and switching it between a death and the heir."""

from dataclasses import dataclass

from game.core import Game
from game.lookup import Named, resolve
from game.refusals import Reason, Refusal
from game.state.events import Happened
from game.systems.digger import death, looks, skills, tutorial
from game.systems.works import building

NONE = "none"
"""What a player types for no calling. The save holds an empty string."""


@dataclass(frozen=True, slots=True)
class _NoCalling:
    name: str = "No calling"


def resolve_calling(game: Game, name: str) -> str:
    table: dict[str, Named] = {**game.content.callings, NONE: _NoCalling()}
    key = resolve(name or NONE, table)
    return "" if key == NONE else key


def choose_calling(game: Game, name: str) -> str:
    """The first choice of a run, and the only thing that starts its clock."""
    calling = resolve_calling(game, name)
    if not game.run.tutorial_clock_frozen:
        raise Refusal(Reason.CALLING_FIXED if game.run.calling else Reason.CLASSLESS)
    game.require_active()
    tutorial.start_clock(game)
    game.emit(Happened.CALLING_CHOSEN, calling)
    skills.set_class_id(game, calling)
    looks.reseed_class_signature(game)
    skills.seed_champion_headstart(game)
    return calling


def landmark_at_stake(game: Game, name: str, *, handing_on: bool = False) -> str | None:
    """The landmark that a switch to this calling would leave behind. Refuses as the switch does."""
    calling, run = resolve_calling(game, name), game.run
    if calling == run.calling:
        return None
    if not run.calling:
        raise Refusal(Reason.CLASSLESS)
    if not (run.is_dead or handing_on):
        raise Refusal(Reason.CALLING_FIXED)
    if not death.has_heir(game):
        raise Refusal(Reason.LINE_ENDED)
    if not calling:
        raise Refusal(Reason.CALLING_NEEDED)
    landmark = game.content.callings[run.calling].landmark
    return landmark if landmark in game.save.machines else None


def switch_calling(game: Game, name: str) -> str | None:
    """Gives the landmark that was left behind, if one stood.

    XP is untouched until the carry-on. Blueprints are read from the calling, so follow it at once.
    """
    landmark, calling = landmark_at_stake(game, name), resolve_calling(game, name)
    if calling != game.run.calling:
        if landmark:
            building.abandon(game, landmark)
        skills.set_class_id(game, calling)
        looks.reseed_class_signature(game)
    return landmark
