"""When scripted players retire ("hand on") in favour of an heir."""

from balance.playthrough import Playthrough
from game.lifecycle import handing_on


def retire(play: Playthrough) -> None:
    play.do(handing_on.hand_on)


def retire_if_due(play: Playthrough) -> int:
    """Retire once the /status screen advises it. Return the presses that it took."""
    play.renew_forecast()
    if not handing_on.is_advised(play.game):
        return 0
    retire(play)
    return 2  # One shows what it means, and one confirms.
