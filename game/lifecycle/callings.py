"""Choosing a calling (a character class), and switching it when an heir takes over.

Each calling has a landmark, a building that only it can have. A switch gives that building up.
"""

from types import SimpleNamespace

from game.core import Game
from game.lookup import Named, resolve
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.systems.digger import death, looks, skills, tutorial
from game.systems.works import building

NONE = "none"  # what a player types for no calling; the save holds an empty string


def resolve_calling(game: Game, name: str) -> str:
    """Return the id of the calling that the player typed, or an empty string for no calling."""
    table: dict[str, Named] = {**game.content.callings, NONE: SimpleNamespace(name="No calling")}
    key = resolve(name or NONE, table)
    return "" if key == NONE else key


def choose_calling(game: Game, name: str) -> str:
    """Set a first run's calling and return its id. This ends the tutorial: days now pass."""
    calling = resolve_calling(game, name)
    if not game.run.tutorial_clock_frozen:
        raise Refusal(Reason.CALLING_FIXED if game.run.calling else Reason.CLASSLESS)
    game.require_active()
    tutorial.start_clock(game)
    game.emit(EventKind.CALLING_CHOSEN, calling)
    skills.set_class_id(game, calling)
    looks.reseed_class_signature(game)
    skills.seed_champion_headstart(game)
    return calling


def landmark_lost_by_switch(game: Game, name: str, *, about_to_retire: bool = False) -> str | None:
    """Return the landmark that a switch would give up, if any. Refuse a forbidden switch."""
    calling, run = resolve_calling(game, name), game.run
    if calling == run.calling:
        return None
    if not run.calling:
        raise Refusal(Reason.CLASSLESS)
    if not (run.is_dead or about_to_retire):
        raise Refusal(Reason.CALLING_FIXED)
    if not death.has_heir(game):
        raise Refusal(Reason.LINE_ENDED)
    if not calling:
        raise Refusal(Reason.CALLING_NEEDED)
    landmark = game.content.callings[run.calling].landmark
    return landmark if landmark in game.save.machines else None


def switch_calling(game: Game, name: str) -> str | None:
    """Switch the calling, and return the id of the landmark that was given up, if any.

    Unlocks follow the new calling at once. Skills change later, as the heir takes over.
    """
    landmark, calling = landmark_lost_by_switch(game, name), resolve_calling(game, name)
    if calling != game.run.calling:
        if landmark:
            building.abandon(game, landmark)
        skills.set_class_id(game, calling)
        looks.reseed_class_signature(game)
    return landmark
