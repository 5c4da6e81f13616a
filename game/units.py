"""The units of time, goods and hit points in a save, with helpers for their integer arithmetic.

A save holds only integers, in sub-units so small that one second of any rate is a whole number.
Simulating one long step then gives exactly the same result as simulating each second of it.
"""

from typing import Annotated, Final

from pydantic import Field

GameSeconds = int  # a duration or a moment on a run's own clock

HOUR: Final[GameSeconds] = 3_600
DAY: Final[GameSeconds] = 6 * HOUR  # a game day

WHOLE: Final = 1_000  # 100%, in permille

# Sub-units in one item that is dug, crafted or gathered. Three permille factors multiply exactly.
UNIT: Final = WHOLE * WHOLE * WHOLE

# Eating and machines run on a slower "idle clock". One of its seconds has this many ticks.
# Each game second advances it by `rules.time.idle_mult` ticks.
IDLE_SECOND: Final = WHOLE

# Sub-units in one unit of food or water. One a tick comes to 0.001 units a day of the idle clock.
RATION: Final = DAY * IDLE_SECOND * WHOLE

# Sub-units in one hit point: damage of one HP a day is `WHOLE` sub-units a second.
HP: Final = DAY * WHOLE

Count = Annotated[int, Field(ge=0, lt=2**62)]
Positive = Annotated[int, Field(gt=0, lt=2**62)]
Permille = Count
Colour = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]

Goods = dict[str, Count]  # amounts by id: materials and, in some tables, food, water and souls

FOOD: Final = "food"
WATER: Final = "water"
SOULS: Final = "souls"  # villagers
GOLD: Final = "gold"


def ceil_div(amount: int, size: int) -> int:
    return -(-amount // size)


def scaled(amount: int, permille: int) -> int:
    return amount * permille // WHOLE


def multiply_goods(goods: Goods, count: int) -> Goods:
    return {good: amount * count for good, amount in goods.items()}


def add_into(total: Goods, goods: Goods) -> None:
    for good, amount in goods.items():
        total[good] = total.get(good, 0) + amount
