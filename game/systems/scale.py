"""The scale of a run, by which prices and rewards keep their weight as it grows.

It follows the day and nothing else, so no hoard, small village or shallow mine can move it. An
offer keeps the day on which it was made, and so its figures.
"""

from functools import lru_cache

from game.content import Content
from game.content.world import Lots
from game.units import WHOLE, Goods, ceil_div


def lot_worth(content: Content, day: int) -> int:
    """In thousandths of a gold."""
    rules = content.rules.scale
    days = min(day, rules.last_day)
    return int(rules.first_lot * (WHOLE + rules.daily_growth) ** days // WHOLE**days)


def good_of(content: Content, day: int, ware: str) -> str:
    first_days = content.wares[ware].goods
    return max((good for good in first_days if first_days[good] <= day), key=first_days.__getitem__)


def goods(content: Content, day: int, lots: Lots) -> Goods:
    """What some lots come to on that day. Each is at least one of its good."""
    total = Goods()
    for key, share in lots.items():
        good, amount = lots_of(content, day, key, share)
        total[good] = total.get(good, 0) + amount
    return total


@lru_cache(maxsize=8192)
def lots_of(content: Content, day: int, key: str, share: int) -> tuple[str, int]:
    """The good and its amount, for one ware. Each forecast asks again for the same dawns."""
    ware, good = content.wares[key], good_of(content, day, key)
    value = ware.value or content.materials[good].value
    amount = ceil_div(lot_worth(content, day) * share, value * WHOLE)
    return good, min(amount, ceil_div(ware.most * share, WHOLE)) if ware.most else amount
