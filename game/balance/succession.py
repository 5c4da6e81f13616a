"""How the scripted players hand on, from what the panel and the page of heirs show."""

from functools import partial

from game.balance.playthrough import Playthrough
from game.core import Game
from game.lifecycle import handing_on
from game.systems.digger import heirs, legacies
from game.units import WHOLE

_WELCOME = frozenset({"plumb_eyed", "tinkerer", "contrary", "tuneless", "ore_nose", "soot_born"})
_UNWELCOME = frozenset({"set_in_ways", "dawdler", "dour", "grand"})


def when_told(play: Playthrough) -> None:
    """The first button, once the panel presses for it."""
    if handing_on.is_due(play.game):
        play.manager.act(handing_on.hand_on)


def pays(game: Game) -> bool:
    """The legacy is full, and the line has a place for it."""
    return handing_on.would_gain(game) and legacies.earned(game).strength == WHOLE


def to_the_best(play: Playthrough) -> None:
    ready = worths(play.game)
    play.manager.act(partial(handing_on.hand_on, heir=ready.index(max(ready)) + 1))


def worths(game: Game) -> list[int]:
    return [worth([heir.gift, heir.flaw]) for heir in heirs.ready(game)]


def worth(traits: list[str]) -> int:
    return len(_WELCOME.intersection(traits)) - len(_UNWELCOME.intersection(traits))
