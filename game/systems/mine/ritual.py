"""The Astrolabe's ritual: the deep is sown with exotics, and the village pays for days."""

from game.core import Game
from game.refusals import Reason, Refusal
from game.state.events import Happened
from game.systems import unlocks
from game.systems.mine import mining
from game.systems.people import village
from game.systems.stores import goods
from game.units import Goods, times


def price(game: Game) -> Goods:
    """Each ritual costs as much again as the first."""
    return times(game.rules.ritual.cost, game.run.astrolabe_uses + 1)


def perform(game: Game) -> None:
    game.require_started()
    unlocks.require(game, game.rules.ritual.needs, "ritual")
    if days := game.save.village.ritual_days:
        raise Refusal(Reason.RITUAL_ECHOES, need=days)
    goods.pay(game, price(game), "ritual")
    game.emit(Happened.RITUAL, amount=game.run.astrolabe_uses + 1)
    mining.resurvey(game)
    village.begin_ritual_losses(game)
