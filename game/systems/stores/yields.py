"""Pays fractional yields in whole units, and saves the remainder towards the next payment.

Nothing is then lost to rounding, and one long simulator step pays the same as many short ones.
`exact` is a new yield in sub-units (`UNIT` to one unit). `remainders` has those saved for each id.
"""

from game.units import UNIT


def preview(remainders: dict[str, int], key: str, exact: int) -> int:
    """Return what `collect` would pay, without changing anything."""
    return max(0, (remainders.get(key, 0) + exact) // UNIT)


def collect(remainders: dict[str, int], key: str, exact: int, luck: int = 0) -> int:
    """Return the whole units due, and save the rest. `luck` is an advance, in sub-units."""
    paid = preview(remainders, key, exact + luck)
    if rest := remainders.get(key, 0) + exact - paid * UNIT:
        remainders[key] = rest
    else:
        remainders.pop(key, None)
    return paid
