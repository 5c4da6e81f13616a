"""Retiring a living digger ("handing on"). It is handled as a death, and an heir takes over.

A retired digger leaves a legacy, a lasting bonus whose strength grows with the days they served.
A run keeps only its strongest few legacies.
"""

from game.core import Game
from game.idle.forecast import copy_of
from game.idle.status import is_in_peril
from game.lifecycle import callings
from game.lifecycle.carry_on import Succession, continue_as_relative
from game.refusals import Reason, Refusal
from game.state.run import Cause
from game.systems.digger import death, heirs
from game.units import WHOLE


def seconds_to_serve(game: Game, days: int) -> int:
    """Return the game seconds until the digger (the player's character) has served `days` days."""
    return max(0, game.seconds_to_dawn(days - heirs.days_served(game)))


def is_open(game: Game) -> bool:
    """Whether the digger may retire now."""
    can_be_succeeded = not game.run.is_dead and death.has_heir(game)
    return can_be_succeeded and heirs.days_served(game) >= game.rules.handing_on.min_days


def would_gain(game: Game) -> bool:
    """Whether retiring now would add a legacy, or replace a weaker one."""
    if not is_open(game):
        return False
    new = heirs.earned_legacy(game)
    lost = heirs.dropped_legacy(game, new)
    return lost is None or lost.strength < new.strength


def is_advised(game: Game) -> bool:
    return is_due(game) or (would_gain(game) and is_in_peril(game))


def is_due(game: Game) -> bool:
    """Whether retiring adds a legacy of full strength, and cancels no pickaxe that is on order."""
    is_making_a_pick = any(key in game.content.picks for key in game.save.crafts_underway)
    is_full = would_gain(game) and heirs.earned_legacy(game).strength == WHOLE
    return is_full and not is_making_a_pick


def require_open(game: Game) -> None:
    if not death.has_heir(game):
        raise Refusal(Reason.NO_HEIR)
    if not is_open(game):
        needed = game.rules.handing_on.min_days
        raise Refusal(Reason.SHORT_SERVICE, need=needed, have=heirs.days_served(game))


def check_succession(game: Game, calling: str | None) -> str | None:
    """Refuse if no heir can take up that calling (class). Return its id if it would be a change."""
    if not death.has_heir(game):
        raise Refusal(Reason.LINE_ENDED if game.run.is_dead else Reason.NO_HEIR)
    if not calling:
        return None
    callings.landmark_lost_by_switch(game, calling, about_to_retire=True)  # For its refusals.
    key = callings.resolve_calling(game, calling)
    return None if key == game.run.calling else key


def hand_on(game: Game, calling: str | None = None) -> Succession:
    """Retire in favour of the heir, who may take up another calling."""
    game.require_active()
    require_open(game)
    # Check now for all that `continue_as_relative` would refuse, before the digger is marked dead.
    check_succession(game, calling)
    return _retire(game, calling)


def preview(game: Game, calling: str | None) -> Succession:
    """Return the result of retiring now, without changing `game`. There must be an heir."""
    return _retire(copy_of(game), calling)


def _retire(game: Game, calling: str | None) -> Succession:
    game.run.retirements += 1
    death.on_player_died(game, Cause.RETIRED)
    return continue_as_relative(game, calling)
