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
    """Return one league's ranking for a month (YYYYMM). Servers not in `names` stay unnamed."""
    listed = [*leaders]
    if own and own.best.league == league and own not in leaders:
        listed.append(own)
    lines = [_row_text(row, names.get(row.best.guild_id), is_own=row == own) for row in listed]
    title = f"Holds of {_league_name(content, league)} · {months.start_of(season):%B %Y}"
    body = words.lines(*lines) or "None has held a siege yet."
    embed = frame.new_embed(title, Colour.dark_gold(), body, _own_place_text(content, own))
    embed.set_footer(text="By the best tier held. An admin can name this server: /server named:")
    others = [
        Option(_league_name(content, other), HoldRanks(other))
        for other in range(len(content.hold.siege.leagues))
        if other != league
    ]
    return Screen([embed], [Menu("Holds of another size…", others), [Button("Hold", HoldPage())]])


def _row_text(row: Ranked, name: str | None, *, is_own: bool) -> str:
    label = words.escape(name) if name else "This server" if is_own else "An unnamed Hold"
    return words.dotted(
        f"**{row.rank:,}. {label}**" if is_own else f"**{row.rank:,}.** {label}",
        f"tier {row.best.tier}",
        f"{(row.best.strength - WHOLE) // 10:,}% to spare",  # A `strength` of 1,000 is a draw.
        words.count(row.best.defenders, "defender"),
    )


def _own_place_text(content: Content, own: Ranked | None) -> str:
    if own is None:
        return "This server joins the ranking when it holds a siege this season."
    place, among = words.ordinal(own.rank), _league_name(content, own.best.league)
    return f"This server is {place} among the Holds of {among}."


def _league_name(content: Content, league: int) -> str:
    low, *higher_leagues = content.hold.siege.leagues[league:]
    if not higher_leagues:
        return f"{low:,} defenders or more"
    high = higher_leagues[0] - 1
    return words.count(low, "defender") if high == low else f"{low:,} to {high:,} defenders"
