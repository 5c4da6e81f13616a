"""The tier (difficulty) of a server's siege: how large it is, and how a result changes it."""

from bisect import bisect_right
from functools import lru_cache

from game.content.hold import SiegeRules
from game.state.hold import MAX_TIER, Hold, SiegeResult
from game.units import HP, WHOLE, scaled

_MAX_SIZE_HP = 10**10  # Much more would overflow a save's integers.


def size(rules: SiegeRules, tier: int) -> int:
    """Return the HP of plain wall that all the waves of a siege at this tier would eat."""
    sizes = _sizes(rules)
    return sizes[min(tier, len(sizes)) - 1]


def judge(rules: SiegeRules, hold: Hold) -> SiegeResult:
    """Return a siege's result. The next tier is about the one at which this would be a draw."""
    size_hp = size(rules, hold.tier)
    if hold.fell:
        defence_hp = max(scaled(size_hp, rules.least_kept), size_hp - hold.through // HP)
        tier = min(hold.tier - 1, bisect_right(_sizes(rules), defence_hp))
    else:
        defence_hp = size_hp + scaled((hold.raised - hold.eaten) // HP, rules.spare_worth)
        tier = max(hold.tier + 1, bisect_right(_sizes(rules), defence_hp))
    return SiegeResult(
        number=hold.number,
        tier=hold.tier,
        next_tier=max(1, min(tier, len(_sizes(rules)))),
        fell=hold.fell,
        strength=defence_hp * WHOLE // size_hp,
        watches=hold.watches,
        defenders=hold.defenders,
    )


def league(rules: SiegeRules, defenders: int) -> int:
    """Return the league, counted from zero. Servers are ranked only within their league."""
    return max(0, bisect_right(rules.leagues, defenders) - 1)


@lru_cache(maxsize=8)
def _sizes(rules: SiegeRules) -> list[int]:
    sizes = [rules.first_size]
    while len(sizes) < MAX_TIER and sizes[-1] < _MAX_SIZE_HP:
        sizes.append(scaled(sizes[-1], WHOLE + rules.growth))
    return sizes
