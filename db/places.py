"""From a place in a ranking to its players, and from a score to its place, without a long walk.

Triggers count the players of each band of values, of each value, and of each stretch of a great
tie. A query adds those up, and walks at most one stretch. The sums are left to SQLite because its
thread must win Python's lock back for each row that it returns.
"""

from typing import NamedTuple

IN_RANKING = "scope = :scope AND pace = :pace AND board = :board AND challenge = :challenge"
ORDER = "value DESC, tiebreak, at, user_id"
_BAND_BITS = 8
_BAND_TOP = 2**_BAND_BITS - 1
_LOWEST = -(2**63)


class Entry(NamedTuple):
    """A key in the order of a ranking, and how many rows to `skip` from it."""

    value: int
    tiebreak: int
    at: int
    opener: int
    skip: int


PLAYERS = f"SELECT coalesce(sum(players), 0) FROM bands WHERE {IN_RANKING}"

ENTRY = f"""
    WITH in_band AS MATERIALIZED (
        SELECT band << {_BAND_BITS} AS lowest, :passed - above AS skip FROM (
            SELECT band, players, sum(players) OVER (ORDER BY band DESC) - players AS above
            FROM bands WHERE {IN_RANKING}
        ) WHERE skip BETWEEN 0 AND players - 1 LIMIT 1
    ), in_tie AS MATERIALIZED (
        SELECT value, skip - above AS skip FROM (
            SELECT value, players, skip, sum(players) OVER (ORDER BY value DESC) - players AS above
            FROM in_band CROSS JOIN tallies
            WHERE {IN_RANKING} AND value BETWEEN lowest AND lowest + {_BAND_TOP}
        ) WHERE skip - above BETWEEN 0 AND players - 1 LIMIT 1
    )
    SELECT value, coalesce(tiebreak, {_LOWEST}), coalesce(at, 0), coalesce(opener, 0),
        skip - coalesce(above, 0)
    FROM in_tie LEFT JOIN (
        SELECT tiebreak, at, opener, players,
            sum(players) OVER (ORDER BY tiebreak, at, opener) - players AS above
        FROM stretches WHERE {IN_RANKING} AND value = (SELECT value FROM in_tie)
    ) ON skip - above BETWEEN 0 AND players - 1
"""
"""The `Entry` at which so many players have been `passed`. No row if that is all of them."""

FROM_ENTRY = f"""
    SELECT user_id FROM (
        SELECT value, tiebreak, at, user_id FROM bests
        WHERE {IN_RANKING} AND value = :value
            AND (tiebreak, at, user_id) >= (:tiebreak, :at, :opener)
        UNION ALL
        SELECT value, tiebreak, at, user_id FROM bests WHERE {IN_RANKING} AND value < :value
        ORDER BY {ORDER} LIMIT :rows OFFSET :skip
    )
"""
"""The ids of the `rows` players who follow an `Entry`."""

AHEAD = f"""
    WITH better AS NOT MATERIALIZED (
        SELECT tiebreak, at, opener, players FROM stretches
        WHERE {IN_RANKING} AND value = :value AND tiebreak < :tiebreak
    )
    SELECT (
        SELECT coalesce(sum(players), 0) FROM bands
        WHERE {IN_RANKING} AND band > :value >> {_BAND_BITS}
    ) + (
        SELECT coalesce(sum(players), 0) FROM tallies
        WHERE {IN_RANKING} AND value > :value AND value <= :value | {_BAND_TOP}
    ) + (
        SELECT coalesce(sum(players) - last.players, 0) FROM better
    ) + (
        SELECT count(*) FROM bests
        WHERE {IN_RANKING} AND value = :value AND tiebreak < :tiebreak
            AND (tiebreak, at, user_id) >= (
                coalesce(last.tiebreak, {_LOWEST}), coalesce(last.at, 0), coalesce(last.opener, 0)
            )
    )
    FROM (SELECT 1) LEFT JOIN (
        SELECT tiebreak, at, opener, players FROM better
        ORDER BY tiebreak DESC, at DESC, opener DESC LIMIT 1
    ) AS last
"""
"""How many players have done better than a `value` and a `tiebreak`."""
