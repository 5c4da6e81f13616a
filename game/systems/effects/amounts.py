"""Amounts that keep their weight as the run grows."""

from game.content.effects import Amount, Amounts
from game.core import Game
from game.systems import scale
from game.systems.stores import goods
from game.units import UNIT, WHOLE, Goods


def count(game: Game, amount: Amount) -> int:
    """The parts that need no good."""
    return amount.flat + game.save.village.population * amount.per_soul // WHOLE


def in_goods(game: Game, amounts: Amounts, day: int) -> Goods:
    """Rounded down, as prices are."""
    return whole(exactly(game, amounts, day))


def exactly(game: Game, amounts: Amounts, day: int, strength: int = WHOLE) -> Goods:
    """In `UNIT` sub-units. Lots are those of `day`, and the rest is as the run stands now."""
    total: Goods = {}
    for key, amount in amounts.items():
        good, lots = scale.lots_of(game.content, day, key, amount.lots) if amount.lots else (key, 0)
        permille = (lots + amount.flat) * WHOLE + game.save.village.population * amount.per_soul
        if amount.of_held:
            permille += goods.held(game, good) * amount.of_held
        total[good] = total.get(good, 0) + permille * strength * WHOLE
    return total


def whole(exact: Goods) -> Goods:
    return {good: amount // UNIT for good, amount in exact.items() if amount >= UNIT}
