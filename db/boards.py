"""Each player's bests, and the boards that rank them."""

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
WITHHELD = -1
"""Where a player's global rows wait while the host blocks them."""
PAGE_SIZE = 10


class Board(StrEnum):
    DAYS = "days"
    DEPTH = "depth"
    FIRST_DIGGER = "first_digger"
    TILES = "tiles"
    DISCOVERIES = "discoveries"
    SOULS = "souls"
    SAVED = "saved"


class Contest(StrEnum):
    """Its rankings are told apart by `challenge`: a season, or a Harrow and a day."""

    SEASON = "season"
    RACE = "race"


class Ranking(NamedTuple):
    """One list of players: a board, for a server's id or `EVERYWHERE`."""

    scope: int
    pace: int
    board: Board | Contest
    challenge: str = ""


class Best(NamedTuple):
    pace: int
    board: Board | Contest
    challenge: str
    value: int
    tiebreak: int
    """Lower is better. On the depth board, the day on which the depth was reached."""
    run_uuid: str
    digger: str
    generation: int


@dataclass(slots=True)
class BoardRow:
    rank: int
    """On the first page a tie goes to whoever got there first. Below it, equals share a rank."""
    user_id: int
    value: int
    tiebreak: int
    at: int
    digger: str
    generation: int
    player_name: str | None
    """None if it may not be shown."""
    under_way: str | None
    """`RunState.LIVING` or `PAUSED`, if the run that set this best is still being played."""
    checked_at: int | None
    """When they were last known to be in the server."""


@dataclass(slots=True)
class BoardPage:
    ranking: Ranking
    rows: list[BoardRow]
    page: int
    """Counted from 0."""
    players: int
    own: BoardRow | None
    present_pace: int | None = None
    """That of new runs, if there are boards of more than one."""
    reader_is_hidden: bool = False
    """An admin has taken the reader off this server's boards."""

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
        'player_name', {names.shown("bests.user_id", ":scope", ":read_in")},
        'under_way',
        iif(runs.run_uuid = bests.run_uuid AND state != '{RunState.FALLEN}', state, NULL)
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


def counts_in_server(board: str, challenge: str) -> str:
    """SQL for whether a score belongs on the board of a row of `listed`.

    A server's season is only for those who played in that server during that month.
    """
    return f"""({board} != '{Contest.SEASON}' OR EXISTS (
        SELECT 1 FROM seasons_played AS played
        WHERE played.user_id = listed.user_id AND played.guild_id = listed.guild_id
            AND played.season = CAST({challenge} AS INTEGER)
    ))"""


_RAISE = f"""
    INSERT INTO bests (
        user_id, scope, pace, board, challenge, value, tiebreak, at, run_uuid, digger, generation
    )
    SELECT ?1, scope, ?3, ?4, ?5, ?6, ?7, ?2, ?8, ?9, ?10
    FROM (
        SELECT iif(count(*), {WITHHELD}, {EVERYWHERE}) AS scope
        FROM blocks WHERE user_id = ?1 AND guild_id = {EVERYWHERE}
        UNION ALL SELECT guild_id FROM listed WHERE user_id = ?1 AND {counts_in_server("?4", "?5")}
    ) WHERE true
    ON CONFLICT DO UPDATE
    SET value = ?6, tiebreak = ?7, at = ?2, run_uuid = ?8, digger = ?9, generation = ?10
    WHERE ?6 > value OR (?6 = value AND ?7 < tiebreak)
"""


def raise_best(user_id: int, at: int, best: Best) -> Statement:
    """Keep it on the global board and those of the player's servers, unless they did better."""
    return _RAISE, (user_id, at, *best)


async def filled(db: Database) -> set[str]:
    """The boards on which every stored run has been entered."""
    return {board for (board,) in await db.look_up("SELECT board FROM filled_boards")}


def mark_filled(board: str) -> Statement:
    return "INSERT OR IGNORE INTO filled_boards (board) VALUES (?)", (board,)


async def entrants(db: Database) -> list[int]:
    """Every player who has a run, whether or not its clock is going."""
    return [user_id for (user_id,) in await db.search("SELECT user_id FROM runs")]


async def has_other_paces(db: Database, ranking: Ranking) -> bool:
    sql = """
        SELECT 1 FROM bests WHERE scope = ?1 AND pace < ?2
        UNION ALL SELECT 1 FROM bests WHERE scope = ?1 AND pace > ?2 LIMIT 1
    """
    return bool(await db.look_up(sql, ranking.scope, ranking.pace))


async def page(
    db: Database, ranking: Ranking, number: int, user_id: int = 0, read_in: int | None = None
) -> BoardPage:
    """A page, or the nearest one that exists, and the row of `user_id` wherever it stands.

    `read_in` is the server in which a global board is read. A server's board is read only there.
    """
    asked = ranking._asdict() | {"page": number, "user_id": user_id}
    asked["read_in"] = ranking.scope or read_in
    [(players, number, shown, own, place, ahead, ahead_of_page)] = await db.search(_PAGE, asked)
    rows = [BoardRow(0, **row) for row in json.loads(shown)]
    rows.sort(key=lambda row: (-row.value, row.tiebreak, row.at, row.user_id))
    for rank, row in enumerate(rows, number * PAGE_SIZE + 1):
        row.rank = rank
    if number:
        rows[0].rank = _shared_rank(ahead_of_page)
        for above, row in pairwise(rows):
            if (row.value, row.tiebreak) == (above.value, above.tiebreak):
                row.rank = above.rank
    own_row = BoardRow(place or _shared_rank(ahead), **json.loads(own)) if own else None
    return BoardPage(ranking, rows, number, players, own_row)


def _shared_rank(ahead: int) -> int:
    return 1 + max(ahead, PAGE_SIZE)
