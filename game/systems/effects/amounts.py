"""Amounts that keep their weight as the run grows."""

from game.content.effects import Amount, Amounts
from game.core import Game
from game.systems import scale
from game.systems.stores import goods
from game.units import WHOLE, Goods, scaled


def count(game: Game, amount: Amount) -> int:
    """The parts that need no good."""
    return amount.flat + game.save.village.population * amount.per_soul // WHOLE


def in_goods(game: Game, amounts: Amounts, day: int, strength: int = WHOLE) -> Goods:
    """Lots are those of `day`, and the rest is as the run stands now."""
    total: Goods = {}
    for key, amount in amounts.items():
        good, size = scale.lots_of(game.content, day, key, amount.lots) if amount.lots else (key, 0)
        size += count(game, amount)
        if amount.of_held:
            size += scaled(goods.held(game, good), amount.of_held)
        if size := scaled(size, strength):
            total[good] = total.get(good, 0) + size
    return total
