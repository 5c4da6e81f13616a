"""From a place in a ranking to its players, and from a score to its place, without a long walk.

Triggers count the players of each band of values, of each value, and of each stretch of a great
tie. These parts of a query add those up, and walk at most one stretch.
"""

IN_RANKING = "scope = :scope AND pace = :pace AND board = :board AND challenge = :challenge"
ORDER = "value DESC, tiebreak, at, user_id"
_BAND_BITS = 8
_BAND_TOP = 2**_BAND_BITS - 1
_LOWEST = -(2**63)

PLAYERS = f"SELECT coalesce(sum(players), 0) FROM bands WHERE {IN_RANKING}"


def following(passed: str, count: int) -> str:
    """The keys of `count` players, after as many as the expression `passed` gives."""
    return f"""
        WITH in_band AS MATERIALIZED (
            SELECT band << {_BAND_BITS} AS lowest, {passed} - above AS skip FROM (
                SELECT band, players, sum(players) OVER (ORDER BY band DESC) - players AS above
                FROM bands WHERE {IN_RANKING}
            ) WHERE skip BETWEEN 0 AND players - 1 LIMIT 1
        ), in_tie AS MATERIALIZED (
            SELECT value, skip - above AS skip FROM (
                SELECT value, players, skip,
                    sum(players) OVER (ORDER BY value DESC) - players AS above
                FROM in_band CROSS JOIN tallies
                WHERE {IN_RANKING} AND value BETWEEN lowest AND lowest + {_BAND_TOP}
            ) WHERE skip - above BETWEEN 0 AND players - 1 LIMIT 1
        ), in_stretch AS MATERIALIZED (
            SELECT tiebreak, at, opener, skip - coalesce(above, 0) AS skip FROM in_tie LEFT JOIN (
                SELECT tiebreak, at, opener, players,
                    sum(players) OVER (ORDER BY tiebreak, at, opener) - players AS above
                FROM stretches WHERE {IN_RANKING} AND value = (SELECT value FROM in_tie)
            ) ON skip - above BETWEEN 0 AND players - 1
        )
        SELECT value, tiebreak, at, user_id FROM bests
        WHERE {IN_RANKING} AND value = (SELECT value FROM in_tie) AND (tiebreak, at, user_id) >= (
            SELECT coalesce(tiebreak, {_LOWEST}), coalesce(at, 0), coalesce(opener, 0)
            FROM in_stretch
        )
        UNION ALL
        SELECT value, tiebreak, at, user_id FROM bests
        WHERE {IN_RANKING} AND value < (SELECT value FROM in_tie)
        ORDER BY {ORDER} LIMIT {count} OFFSET coalesce((SELECT skip FROM in_stretch), 0)
    """


def ahead_of(row: str) -> str:
    """How many players have a better value or tiebreak than the outer query's `row`."""
    better_in_tie = f"{IN_RANKING} AND value = {row}.value AND tiebreak < {row}.tiebreak"
    return f"""
        SELECT (
            SELECT coalesce(sum(players), 0) FROM bands
            WHERE {IN_RANKING} AND band > {row}.value >> {_BAND_BITS}
        ) + (
            SELECT coalesce(sum(players), 0) FROM tallies
            WHERE {IN_RANKING} AND value > {row}.value AND value <= {row}.value | {_BAND_TOP}
        ) + (
            SELECT coalesce(sum(players) - last_players, 0) FROM stretches WHERE {better_in_tie}
        ) + (
            SELECT count(*) FROM bests WHERE {better_in_tie} AND (tiebreak, at, user_id) >= (
                coalesce(last_tiebreak, {_LOWEST}), coalesce(last_at, 0), coalesce(last_opener, 0)
            )
        )
        FROM (SELECT 1) LEFT JOIN (
            SELECT tiebreak AS last_tiebreak, at AS last_at, opener AS last_opener,
                players AS last_players
            FROM stretches WHERE {better_in_tie}
            ORDER BY tiebreak DESC, at DESC, opener DESC LIMIT 1
        )
    """
