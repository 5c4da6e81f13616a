"""The units that a save is written in.

The state holds integers only, fine enough that one second of any rate is a whole number. That is
what lets a long step give exactly what as many one-second steps give.
"""

from typing import Annotated, Final

from pydantic import Field

GameSeconds = int
"""A span, or a moment, on a run's own clock."""

HOUR: Final[GameSeconds] = 3_600
DAY: Final[GameSeconds] = 6 * HOUR

WHOLE: Final = 1_000
"""100%, in permille."""

UNIT: Final = WHOLE * WHOLE * WHOLE
"""Sub-units in one unit of a yield, so that three factors in permille multiply exactly."""

IDLE_SECOND: Final = WHOLE
"""Ticks in a second of the idle clock. A full second brings `idle_mult` ticks."""

RATION: Final = DAY * IDLE_SECOND * WHOLE
"""Sub-units in one food or water: a thousandth per idle day is one sub-unit per tick."""

HP: Final = DAY * WHOLE
"""Sub-units in one hit point: a bite of one HP a day takes `WHOLE` sub-units a second."""

Count = Annotated[int, Field(ge=0, lt=2**62)]
Positive = Annotated[int, Field(gt=0, lt=2**62)]
Permille = Count

Goods = dict[str, Count]
"""Amounts by id: materials and, where a table allows them, food, water and souls."""

FOOD: Final = "food"
WATER: Final = "water"
SOULS: Final = "souls"
GOLD: Final = "gold"


def ceil_div(amount: int, size: int) -> int:
    return -(-amount // size)


def scaled(amount: int, permille: int) -> int:
    return amount * permille // WHOLE


def times(goods: Goods, count: int) -> Goods:
    return {good: amount * count for good, amount in goods.items()}


def add_into(total: Goods, goods: Goods) -> None:
    for good, amount in goods.items():
        total[good] = total.get(good, 0) + amount
