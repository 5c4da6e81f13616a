"""The season's ranking of Holds, by the best tier held, within each league."""

from typing import NamedTuple

from db.database import Database
from db.writer import Statement

LISTED = 10


class Best(NamedTuple):
    guild_id: int
    league: int
    tier: int
    strength: int
    defenders: int
    at: int


class Ranked(NamedTuple):
    rank: int
    best: Best
    is_named: bool


_BEST = ", ".join(Best._fields)
_NAMED = "EXISTS (SELECT 1 FROM servers WHERE servers.guild_id = hold_bests.guild_id AND named)"


def raise_best(season: int, pace: int, best: Best) -> Statement:
    sql = f"""
        INSERT INTO hold_bests ({_BEST}, season, pace)
        SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 FROM holds WHERE guild_id = ?1
        ON CONFLICT DO UPDATE SET league = ?2, tier = ?3, strength = ?4, defenders = ?5, at = ?6
        WHERE (?3, ?4) > (tier, strength)
    """
    return sql, (*best, season, pace)


async def leaders(db: Database, season: int, pace: int, league: int) -> list[Ranked]:
    sql = f"""
        SELECT {_BEST}, {_NAMED} FROM hold_bests WHERE season = ? AND pace = ? AND league = ?
        ORDER BY tier DESC, strength DESC, at, guild_id LIMIT {LISTED}
    """
    rows = await db.search(sql, (season, pace, league))
    return [Ranked(rank, Best(*row[:-1]), bool(row[-1])) for rank, row in enumerate(rows, 1)]


async def standing(db: Database, season: int, pace: int, guild_id: int) -> Ranked | None:
    """None until it has held a siege in that season."""
    sql = f"""
        SELECT {_BEST}, {_NAMED}, (
            SELECT count(*) FROM hold_bests AS other
            WHERE season = ?1 AND pace = ?2 AND league = hold_bests.league
                AND tier >= hold_bests.tier
                AND (tier, strength, -at, -guild_id)
                    >= (hold_bests.tier, hold_bests.strength, -hold_bests.at, -?3)
        )
        FROM hold_bests WHERE season = ?1 AND pace = ?2 AND guild_id = ?3
    """
    rows = await db.search(sql, (season, pace, guild_id))
    return Ranked(rows[0][-1], Best(*rows[0][:-2]), bool(rows[0][-2])) if rows else None
