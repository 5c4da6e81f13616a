"""The month's ranking of servers' Holds (shared fortresses), in leagues by number of defenders."""

from collections.abc import Mapping, Sequence

from discord import Colour

from bot import months
from bot.routes.community import HoldPage, HoldRanks
from bot.screens.kit import frame, words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from db.holds import Ranked
from game.content import Content
from game.units import WHOLE


def ranking_page(
    content: Content,
    season: int,
    league: int,
    leaders: Sequence[Ranked],
    own: Ranked | None,
    names: Mapping[int, str],
) -> Screen:
    """Return one league's ranking. `names` has only the servers that agreed to be named."""
    listed = [*leaders]
    if own and own.best.league == league and own not in leaders:
        listed.append(own)
    lines = [_line(row, names.get(row.best.guild_id), is_own=row == own) for row in listed]
    title = f"Holds of {_defenders(content, league)} · {months.start_of(season):%B %Y}"
    body = words.lines(*lines) or "None has held a siege yet."
    shown = frame.new_embed(title, Colour.dark_gold(), body, _ours(content, own))
    shown.set_footer(text="By the best tier held. An admin can name this server: /server named:")
    others = [
        Option(_defenders(content, other), HoldRanks(other))
        for other in range(len(content.hold.siege.leagues))
        if other != league
    ]
    return Screen([shown], [Menu("Holds of another size…", others), [Button("Hold", HoldPage())]])


def _line(row: Ranked, name: str | None, *, is_own: bool) -> str:
    called = words.escape(name) if name else "This server" if is_own else "An unnamed Hold"
    return words.dotted(
        f"**{row.rank:,}. {called}**" if is_own else f"**{row.rank:,}.** {called}",
        f"tier {row.best.tier}",
        f"{(row.best.strength - WHOLE) // 10:,}% to spare",
        words.count(row.best.defenders, "defender"),
    )


def _ours(content: Content, own: Ranked | None) -> str:
    if own is None:
        return "This server joins the ranking when it holds a siege this season."
    place, among = words.ordinal(own.rank), _defenders(content, own.best.league)
    return f"This server is {place} among the Holds of {among}."


def _defenders(content: Content, league: int) -> str:
    least, *above = content.hold.siege.leagues[league:]
    if not above:
        return f"{least:,} defenders or more"
    most = above[0] - 1
    return words.count(least, "defender") if most == least else f"{least:,} to {most:,} defenders"
