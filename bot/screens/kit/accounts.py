"""What an action or an absence gained, spent, wasted and lost, worded one way for every screen."""

from collections.abc import Mapping

from bot.screens.kit import icons, words
from game.content import Content, census
from game.state.summary import Summary
from game.systems.stores.account import Returns, account_of, returns_of
from game.units import FOOD, HOUR, SOULS, WATER, Goods

_NOTHING = "nothing"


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


def of_absence(content: Content, summary: Summary) -> str:
    """A line each for what was dug, made and lost, and more where there is more to tell."""
    returns = returns_of(summary)
    tiles = words.count(summary.tiles_dug, "tile") if summary.tiles_dug else ""
    deeper = f", {summary.metres_sunk} m deeper" if summary.metres_sunk else ""
    dug, gained = _listed(content, returns.dug), _listed(content, returns.gained)
    work = f"{dug} ({tiles}{deeper})" if dug and tiles else dug or f"{tiles}{deeper}"
    sheltered = words.count(returns.sheltered, "soul") if returns.sheltered else ""
    # A warning tells of each death, so "nothing" would contradict it.
    lost = _losses(content, returns) or ("" if summary.villagers_died else _NOTHING)
    return words.lines(
        f"**Dug:** {work or _NOTHING}",
        f"**Made:** {_listed(content, returns.made) or _NOTHING}",
        f"**Gained:** {gained}" if gained else "",
        f"**Used:** {_listed(content, returns.used)}" if returns.used else "",
        f"**Lost:** {lost}" if lost else "",
        f"**Went down to the refuge:** {sheltered}" if sheltered else "",
    )


def of_a_moment(content: Content, summary: Summary) -> str:
    """The time between two commands, on one line.

    Wall, food and water change every second, so under a game hour they alone are left untold.
    """
    returns = returns_of(summary)
    made = returns.made.keys() - {FOOD, WATER}
    came_or_went = returns.dug or made or returns.gained or returns.taken or returns.deserted
    broke = summary.walls_destroyed or summary.gate_damage
    if not (came_or_went or returns.sheltered or broke or summary.elapsed_seconds >= HOUR):
        return ""
    parts = (
        ("dug", _listed(content, returns.dug)),
        ("made", _listed(content, returns.made)),
        ("gained", _listed(content, returns.gained)),
        ("lost", _losses(content, returns)),
        ("sent down", words.goods(content, {SOULS: returns.sheltered})),
    )
    listed = "; ".join(f"{verb} {goods}" for verb, goods in parts if goods)
    return listed and f"Meanwhile: {listed}"


def _listed(content: Content, amounts: Goods) -> str:
    return icons.goods(content, by_worth(content, amounts))


def _losses(content: Content, returns: Returns) -> str:
    """Each with its cause: `40 HP of wall (the Maw) · 12 water (no room)`."""
    causes = (
        (returns.eaten, "the Maw"),
        *((goods, census.origin_name(content, row)) for row, goods in returns.taken.items()),
        (returns.deserted, "cold hearths"),
        (returns.spilled, "no room"),
    )
    return words.dotted(
        *(
            words.sentences(words.goods(content, goods), f"({cause})" if cause else "")
            for goods, cause in causes
            if goods
        )
    )


def by_worth(content: Content, amounts: Mapping[str, int]) -> dict[str, int]:
    """Picks, then materials with the most precious heap first, then the rest as they came."""

    def worth(good: str) -> tuple[bool, int]:
        material = content.materials.get(good)
        return good not in content.picks, -material.value * amounts[good] if material else 0

    return {good: amounts[good] for good in sorted(amounts, key=worth)}
