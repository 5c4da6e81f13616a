"""The Astrolabe building's ritual: rare veins and a lasting bonus, paid for in villagers."""

from game.core import Game
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.systems import unlocks
from game.systems.mine import mining
from game.systems.stores import goods
from game.units import Goods, multiply_goods


def price(game: Game) -> Goods:
    return multiply_goods(game.rules.ritual.cost, game.run.astrolabe_uses + 1)


def perform(game: Game) -> None:
    game.require_started()
    unlocks.require(game, game.rules.ritual.needs, "ritual")
    if days := game.save.village.ritual_days:  # The last ritual is still killing villagers.
        raise Refusal(Reason.RITUAL_ECHOES, need=days)
    goods.pay(game, price(game), "ritual")
    # This event increments `astrolabe_uses`, from which the terrain generates the new veins.
    game.emit(EventKind.RITUAL, amount=game.run.astrolabe_uses + 1)
    game.refresh_modifiers()
    mining.refresh_queued_tiles(game)
    game.save.village.ritual_days = game.rules.ritual.toll_days
