"""Prices and rewards that grow with the day, so that they still matter late in a run.

Tables count them in lots of a ware. A lot is a value in gold that depends on the day alone, so a
player cannot influence it. A ware, such as "metal", means a better material as the days pass.
"""

from functools import lru_cache

from game.content import Content
from game.content.world import Lots
from game.units import WHOLE, Goods, ceil_div


def lot_value(content: Content, day: int) -> int:
    """Return the value of one lot on that day, in thousandths of a gold."""
    rules = content.rules.scale
    days = min(day, rules.last_day)
    return int(rules.first_lot * (WHOLE + rules.daily_growth) ** days // WHOLE**days)


def lots_to_goods(content: Content, day: int, lots: Lots) -> Goods:
    """Convert thousandths of a lot, by ware, to goods on that day. Amounts are rounded up."""
    total = Goods()
    for ware, permille in lots.items():
        good, amount = of_ware(content, day, ware, permille)
        total[good] = total.get(good, 0) + amount
    return total


@lru_cache(maxsize=8192)
def of_ware(content: Content, day: int, key: str, permille: int) -> tuple[str, int]:
    """Return the good that the ware `key` means on that day, and `permille` of a lot of it."""
    ware = content.wares[key]
    first_days = ware.goods  # The day from which each good stands for this ware.
    good = max((one for one in first_days if first_days[one] <= day), key=first_days.__getitem__)
    value = ware.value or content.materials[good].value
    amount = ceil_div(lot_value(content, day) * permille, value * WHOLE)
    if ware.max_per_lot:
        amount = min(amount, ceil_div(ware.max_per_lot * permille, WHOLE))
    return good, amount
