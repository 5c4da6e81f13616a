"""A living digger retires. The steps are those of a death and a carry-on, in one action."""

from game import dawns
from game.core import Game
from game.idle.forecast import copy_of
from game.idle.peril import is_in_peril
from game.lifecycle import callings
from game.lifecycle.carry_on import Succession, continue_as_relative
from game.refusals import Reason, Refusal
from game.state.run import Cause
from game.systems.digger import death, heirs, legacies
from game.units import WHOLE


def seconds_to_serve(game: Game, days: int) -> int:
    """Until the present digger has served that long."""
    return max(0, dawns.seconds_to(game, days - legacies.days_served(game)))


def is_open(game: Game) -> bool:
    is_living = not game.run.is_dead and death.has_heir(game)
    return is_living and legacies.days_served(game) >= game.rules.handing_on.least_days


def would_gain(game: Game) -> bool:
    """Whether the line's legacies would be the stronger for it."""
    if not is_open(game):
        return False
    new = legacies.earned(game)
    lost = legacies.left_out(game, new)
    return lost is None or lost.strength < new.strength


def is_due(game: Game) -> bool:
    """The legacy has stopped growing, or is about to be lost with the digger."""
    return would_gain(game) and (legacies.earned(game).strength == WHOLE or is_in_peril(game))


def require_open(game: Game) -> None:
    if not death.has_heir(game):
        raise Refusal(Reason.NO_HEIR)
    if not is_open(game):
        least = game.rules.handing_on.least_days
        raise Refusal(Reason.SHORT_SERVICE, need=least, have=legacies.days_served(game))


def consider(game: Game, calling: str | None) -> str | None:
    """Changes nothing. Gives the id of the heir's calling, if it is new and can be taken."""
    if not death.has_heir(game):
        raise Refusal(Reason.LINE_ENDED if game.run.is_dead else Reason.NO_HEIR)
    if not calling:
        return None
    callings.landmark_at_stake(game, calling, handing_on=True)
    key = callings.resolve_calling(game, calling)
    return None if key == game.run.calling else key


def hand_on(game: Game, calling: str | None = None, heir: int = 1) -> Succession:
    game.require_active()
    require_open(game)
    # Whatever the carry-on would refuse is refused now, while the digger still digs.
    heirs.chosen(game, heir)
    consider(game, calling)
    return _retire(game, calling, heir)


def preview(game: Game, calling: str | None) -> Succession:
    """What handing on would cost now, found by doing it to a copy. There must be an heir."""
    return _retire(copy_of(game), calling, 1)


def _retire(game: Game, calling: str | None, heir: int) -> Succession:
    game.run.retirements += 1
    death.on_player_died(game, Cause.RETIRED)
    return continue_as_relative(game, calling, heir=heir)
