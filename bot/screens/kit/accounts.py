"""What an action or an absence gained, spent, wasted and lost, worded one way for every screen."""

from collections.abc import Mapping

from bot.screens.kit import icons, words
from game.content import Content
from game.state.summary import Summary
from game.systems.stores.account import GATE, WALL, account_of
from game.units import FOOD, SOULS, WATER, Goods

_PRECIOUS_NAMED = 2
_NO_HAUL = (FOOD, WATER, WALL, GATE, SOULS)


def told(content: Content, tally: Summary) -> str:
    """All of it on one line, for an action: `+55 water · −3 stone · 20 water wasted`."""
    account = account_of(tally)
    wasted, lost = words.goods(content, account.wasted), words.goods(content, account.lost)
    return words.dotted(
        icons.goods(content, by_worth(content, account.gained), "+"),
        words.goods(content, by_worth(content, account.spent), "−"),
        f"{wasted} wasted for want of room" if wasted else "",
        f"{lost} lost" if lost else "",
    )


def itemised(content: Content, summary: Summary) -> str:
    """All of it under four heads, for the ledger."""
    account = account_of(summary)
    return words.lines(
        *(
            f"**{head}:** {icons.goods(content, by_worth(content, amounts))}"
            for head, amounts in (
                ("Gained", account.gained),
                ("Spent", account.spent),
                ("Lost", account.lost),
                ("Wasted for want of room", account.wasted),
            )
            if amounts
        )
    )


def in_brief(content: Content, summary: Summary, *, in_full: bool) -> str:
    """Net changes: the most precious heaps and the largest, then the wall and the souls.

    `+9 gold, +38 iron ore, +212 stone and 7 more · −40 HP of wall`

    Wall, food and water change every second, so they are told only `in_full`, and food and water
    only when nothing else has changed.
    """
    change = account_of(summary).change()
    watched = (WALL, GATE, SOULS) if in_full else (GATE, SOULS)
    siege = {good: change[good] for good in watched if good in change}
    risen = {good: n for good, n in change.items() if n > 0 and good not in _NO_HAUL}
    ranked = [*by_worth(content, risen)]
    others = sorted(ranked[_PRECIOUS_NAMED:], key=lambda good: -risen[good])
    chief = {good: risen[good] for good in (*ranked[:_PRECIOUS_NAMED], *others[:1])}
    rest = len(risen) - len(chief)
    haul = words.series([icons.goods(content, chief, "+"), f"{rest} more" if rest else ""])
    supplies: Goods = {good: change[good] for good in (FOOD, WATER) if good in change and in_full}
    return words.dotted(haul, _signed(content, siege)) or _signed(content, supplies)


def by_worth(content: Content, amounts: Mapping[str, int]) -> dict[str, int]:
    """Picks, then materials with the most precious heap first, then the rest as they came."""

    def worth(good: str) -> tuple[bool, int]:
        material = content.materials.get(good)
        return good not in content.picks, -material.value * amounts[good] if material else 0

    return {good: amounts[good] for good in sorted(amounts, key=worth)}


def _signed(content: Content, changes: Mapping[str, int]) -> str:
    return ", ".join(
        ("+" if n > 0 else "−") + words.amount(content, good, abs(n)) for good, n in changes.items()
    )
