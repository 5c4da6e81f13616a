"""Leaderboards: each player's best scores (the table `bests`), and pages of their rankings.

A server's board holds copies of its members' global rows, so that every ranking is one range of the
index `bests_by_rank`. A page and a rank are found by counting rows in that range.
Times are in milliseconds since 1970. A `Statement` is SQL that the caller must still commit.
"""

import json
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from db import names
from db.database import Database
from db.runs import RunState
from db.writer import Statement
from game.units import ceil_div

EVERYWHERE = names.EVERYWHERE
BANNED_SCOPE = -1  # Where a player's global rows are kept while they are banned everywhere.
PAGE_SIZE = 10
BEST_COLUMNS = "user_id, pace, board, challenge, value, tiebreak, at, run_uuid, digger, generation"


class Board(StrEnum):
    """An all-time board, which ranks one figure of a run (a playthrough)."""

    DAYS = "days"  # Game days survived.
    DEPTH = "depth"  # The deepest point of the mine.
    FIRST_DIGGER = "first_digger"  # Game days for which the run's first character lived.
    TILES = "tiles"  # Tiles dug.
    DISCOVERIES = "discoveries"  # Finds made in the mine.
    SOULS = "souls"  # The village's highest population.
    SAVED = "saved"  # Villagers who were in the underground refuge when the run ended.


class Contest(StrEnum):
    """A board with many rankings: one for each monthly season, or for each seeded map and day."""

    SEASON = "season"
    RACE = "race"


class Ranking(NamedTuple):
    """Identifies one ordered list of players."""

    scope: int  # A server's id, or `EVERYWHERE`.
    pace: int  # The game's speed multiplier. Runs at different paces are ranked apart.
    board: Board | Contest
    challenge: str = ""  # Which season or race, or which optional challenge the runs were under.


class Best(NamedTuple):
    pace: int
    board: Board | Contest
    challenge: str
    value: int
    tiebreak: int  # Lower is better. On the depth board it is the day the depth was reached.
    run_uuid: str
    digger: str  # The name of the player's character.
    generation: int  # Which of the run's successive characters that is, from 1.


@dataclass(slots=True)
class BoardRow:
    rank: int  # On page one a tie goes to the earlier score. On later pages, ties share a rank.
    user_id: int
    value: int
    tiebreak: int
    at: int  # When the score was set.
    digger: str
    generation: int
    player_name: str | None  # None if it may not be shown.
    run_state: str | None  # Living or paused, if the run that set this best is still going.
    checked_at: int | None  # When the player was last known to be in the server.


@dataclass(slots=True)
class BoardPage:
    ranking: Ranking
    rows: list[BoardRow]
    page: int  # Counted from 0.
    players: int  # How many are in the whole ranking.
    own: BoardRow | None  # The reader's row, on whichever page it is.
    present_pace: int | None = None  # The pace of new runs, set only if several paces have boards.
    reader_is_hidden: bool = False  # Whether an admin took the reader off this server's boards.

    @property
    def pages(self) -> int:
        return max(1, ceil_div(self.players, PAGE_SIZE))


_RANKING = "scope = :scope AND pace = :pace AND board = :board AND challenge = :challenge"
_COUNT = f"SELECT count(*) FROM bests WHERE {_RANKING}"
_KEY = "value, tiebreak, at, user_id"
_KEYS = f"SELECT {_KEY} FROM bests WHERE {_RANKING}"
_BEST_FIRST = "ORDER BY value DESC, tiebreak, at, user_id"
_WORST_FIRST = "ORDER BY value, tiebreak DESC, at DESC, user_id DESC"

# The fields of a `BoardRow` as JSON, for the player whom the enclosing query calls `entry`.
_ROW = f"""
    SELECT json_object(
        'user_id', user_id, 'value', value, 'tiebreak', tiebreak, 'at', at, 'digger', digger,
        'generation', generation, 'checked_at', checked_at,
        'player_name', {names.shown_name_sql("bests.user_id", ":scope", ":read_in")},
        'run_state', iif(runs.run_uuid = bests.run_uuid, nullif(state, '{RunState.FALLEN}'), NULL)
    )
    FROM bests
    LEFT JOIN runs USING (user_id)
    LEFT JOIN (SELECT * FROM members WHERE guild_id = :scope) AS members USING (user_id)
    WHERE {_RANKING} AND user_id = entry.user_id
"""
# One query, so that every figure comes from the same moment and costs one hop between threads.
# Its time is spent in scanning the index, so two steps shorten the scans: `counted` splits the
# total at the reader's value, which gives their rank too, and `shown` starts from the nearer end.
_PAGE = f"""
    WITH own AS MATERIALIZED ({_KEYS} AND user_id = :user_id),
    counted AS MATERIALIZED (
        SELECT ({_COUNT} AND value > own_value) AS higher, ({_COUNT} AND value <= own_value) AS rest
        FROM (SELECT coalesce(max(value), 0) AS own_value FROM own)
    ),
    total AS (SELECT higher + rest AS players FROM counted),
    nearest AS (SELECT max(0, min(:page, (players - 1) / {PAGE_SIZE})) AS page FROM total),
    span AS (
        SELECT page * {PAGE_SIZE} AS above, min({PAGE_SIZE}, players - page * {PAGE_SIZE}) AS size,
            max(0, players - (page + 1) * {PAGE_SIZE}) AS below
        FROM total, nearest
    ),
    from_top AS (
        {_KEYS} {_BEST_FIRST}
        LIMIT (SELECT iif(above <= below, size, 0) FROM span) OFFSET (SELECT above FROM span)
    ),
    from_bottom AS (
        {_KEYS} {_WORST_FIRST}
        LIMIT (SELECT iif(above > below, size, 0) FROM span) OFFSET (SELECT below FROM span)
    ),
    shown AS MATERIALIZED (
        SELECT {_KEY} FROM from_top UNION ALL SELECT {_KEY} FROM from_bottom
    ),
    top AS (SELECT {_KEY} FROM shown {_BEST_FIRST} LIMIT 1),
    first_page AS (
        SELECT user_id, row_number() OVER ({_BEST_FIRST}) AS place
        FROM ({_KEYS} {_BEST_FIRST} LIMIT {PAGE_SIZE})
    )
    SELECT players, page,
        (SELECT json_group_array(json(({_ROW}))) FROM shown AS entry) AS page_rows,
        (SELECT ({_ROW}) FROM own AS entry) AS own_row,
        (SELECT place FROM first_page WHERE user_id = :user_id) AS own_place_on_first_page,
        (
            SELECT higher + ({_COUNT} AND value = own.value AND tiebreak < own.tiebreak)
            FROM counted, own
        ) AS better_than_own,
        (
            SELECT above - (
                {_COUNT} AND value = top.value AND tiebreak = top.tiebreak AND at < top.at
            ) - (
                {_COUNT} AND value = top.value AND tiebreak = top.tiebreak AND at = top.at
                    AND user_id < top.user_id
            ) FROM span, top
        ) AS better_than_top
    FROM total, nearest
"""


def counts_in_server(board_sql: str, challenge_sql: str) -> str:
    """Return an SQL condition: the score counts in the server of the current row of `listed`.

    The arguments are SQL expressions. `listed` is the view of members who are neither hidden nor
    banned. A server's season counts only those who played in that server during that month.
    """
    return f"""({board_sql} != '{Contest.SEASON}' OR EXISTS (
        SELECT 1 FROM seasons_played AS played
        WHERE played.user_id = listed.user_id AND played.guild_id = listed.guild_id
            AND played.season = CAST({challenge_sql} AS INTEGER)
    ))"""


_RECORD_BEST = f"""
    INSERT INTO bests (scope, {BEST_COLUMNS})
    SELECT scope, ?1, ?3, ?4, ?5, ?6, ?7, ?2, ?8, ?9, ?10
    FROM (
        SELECT iif(count(*), {BANNED_SCOPE}, {EVERYWHERE}) AS scope
        FROM blocks WHERE user_id = ?1 AND guild_id = {EVERYWHERE}
        UNION ALL SELECT guild_id FROM listed WHERE user_id = ?1 AND {counts_in_server("?4", "?5")}
    ) WHERE true
    ON CONFLICT DO UPDATE
    SET value = ?6, tiebreak = ?7, at = ?2, run_uuid = ?8, digger = ?9, generation = ?10
    WHERE ?6 > value OR (?6 = value AND ?7 < tiebreak)
"""


def record_best(user_id: int, at: int, best: Best) -> Statement:
    """Store the score on the global board and the player's servers' boards, if it is their best."""
    return _RECORD_BEST, (user_id, at, *best)


async def filled_boards(db: Database) -> set[str]:
    """Return the boards that have been backfilled with the scores of all existing runs."""
    return {row["board"] for row in await db.look_up("SELECT board FROM filled_boards")}


def mark_filled(board: str) -> Statement:
    return "INSERT OR IGNORE INTO filled_boards (board) VALUES (?)", (board,)


async def players_with_runs(db: Database) -> list[int]:
    return await db.search_column("SELECT user_id FROM runs")


async def has_other_paces(db: Database, ranking: Ranking) -> bool:
    sql = """
        SELECT 1 FROM bests WHERE scope = ?1 AND pace < ?2
        UNION ALL SELECT 1 FROM bests WHERE scope = ?1 AND pace > ?2 LIMIT 1
    """
    return bool(await db.look_up(sql, ranking.scope, ranking.pace))


async def page(
    db: Database, ranking: Ranking, number: int, user_id: int = 0, read_in: int | None = None
) -> BoardPage:
    """Return that page, or the nearest one that exists, and the row of the reader `user_id`.

    `read_in` is the server in which a global board is read. A server's board is read only there.
    """
    parameters = ranking._asdict() | {"page": number, "user_id": user_id}
    parameters["read_in"] = ranking.scope or read_in
    [found] = await db.search(_PAGE, parameters)
    rows = [BoardRow(rank=0, **row) for row in json.loads(found["page_rows"])]
    rows.sort(key=lambda row: (-row.value, row.tiebreak, row.at, row.user_id))
    for rank, row in enumerate(rows, found["page"] * PAGE_SIZE + 1):
        row.rank = rank
    if found["page"]:
        rows[0].rank = _shared_rank(found["better_than_top"])
        for above, row in pairwise(rows):
            if (row.value, row.tiebreak) == (above.value, above.tiebreak):
                row.rank = above.rank
    own = None
    if found["own_row"]:
        rank = found["own_place_on_first_page"] or _shared_rank(found["better_than_own"])
        own = BoardRow(rank=rank, **json.loads(found["own_row"]))
    return BoardPage(ranking, rows, found["page"], found["players"], own)


async def own_row_only(db: Database, ranking: Ranking, user_id: int) -> BoardPage:
    """Return an empty page with the reader's row, unranked. Unlike `page`, this scans nothing."""
    sql = f"SELECT ({_ROW}) FROM (SELECT :user_id AS user_id) AS entry"
    parameters = ranking._asdict() | {"user_id": user_id, "read_in": None}
    own: str | None = await db.search_value(sql, parameters)
    return BoardPage(ranking, [], 0, 0, BoardRow(rank=0, **json.loads(own)) if own else None)


def _shared_rank(better_players: int) -> int:
    """Return the rank of a score below the first page, which is never one of that page's ranks."""
    return 1 + max(better_players, PAGE_SIZE)
