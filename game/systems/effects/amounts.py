"""Amounts that keep their weight as the run grows."""

from game.content.effects import Amount, Amounts
from game.core import Game
from game.systems import scale
from game.systems.stores import goods
from game.units import WHOLE, Goods, add_into, scaled


def count(game: Game, amount: Amount) -> int:
    """The parts that need no good."""
    return amount.flat + scaled(game.save.village.population, amount.per_soul)


def in_goods(game: Game, amounts: Amounts, day: int, strength: int = WHOLE) -> Goods:
    """Lots are those of `day`, and the rest is as the run stands now."""
    total = Goods()
    for key, amount in amounts.items():
        good, size = key, count(game, amount)
        if amount.lots:
            ((good, lots),) = scale.goods(game.content, day, {key: amount.lots}).items()
            size += lots
        if size := scaled(size + scaled(goods.held(game, good), amount.of_held), strength):
            add_into(total, {good: size})
    return total
