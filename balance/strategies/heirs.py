"""How scripted players retire ("hand on") in favour of an heir, and which heir they choose."""

from functools import partial

from balance.playthrough import Playthrough
from game.core import Game
from game.lifecycle import handing_on
from game.systems.digger import heirs
from game.units import WHOLE

# Ids in traits.toml. Each heir has two traits, a gift and a flaw. Any not listed here scores zero.
_GOOD_TRAITS = frozenset(
    {"plumb_eyed", "tinkerer", "contrary", "tuneless", "ore_nose", "soot_born"}
)
_BAD_TRAITS = frozenset({"set_in_ways", "dawdler", "dour", "grand"})


def retire_if_due(play: Playthrough) -> None:
    """Retire in favour of the default heir, once the /status screen advises it."""
    if handing_on.is_advised(play.game):
        play.manager.act(handing_on.hand_on)


def retiring_pays(game: Game) -> bool:
    """Whether retiring now adds a full-strength legacy (a lasting bonus), or upgrades to one."""
    return handing_on.would_gain(game) and heirs.earned_legacy(game).strength == WHOLE


def retire_to_best_heir(play: Playthrough) -> None:
    scores = heir_scores(play.game)
    play.manager.act(partial(handing_on.hand_on, heir=scores.index(max(scores)) + 1))


def heir_scores(game: Game) -> list[int]:
    return [trait_score([heir.gift, heir.flaw]) for heir in heirs.candidates(game)]


def trait_score(traits: list[str]) -> int:
    return len(_GOOD_TRAITS.intersection(traits)) - len(_BAD_TRAITS.intersection(traits))
