"""Yields are paid in whole units, and what is left over counts towards the next.

`exact` amounts are in `UNIT` sub-units, and `kept` is one of the dicts of `save.remainders`.
"""

from game.units import UNIT


def preview(kept: dict[str, int], key: str, exact: int) -> int:
    """What `collect` would pay."""
    return max(0, (kept.get(key, 0) + exact) // UNIT)


def collect(kept: dict[str, int], key: str, exact: int, luck: int = 0) -> int:
    """Pay the whole units and keep the rest. What `luck` pays early comes off a later yield."""
    paid = preview(kept, key, exact + luck)
    if rest := kept.get(key, 0) + exact - paid * UNIT:
        kept[key] = rest
    else:
        kept.pop(key, None)
    return paid
