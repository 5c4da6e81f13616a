-- Two more counts beside `tallies`, so that no page or rank walks many values or a great tie.

-- How many players hold a value in each band of 256: `value >> 8`.
CREATE TABLE bands (
    scope     INTEGER NOT NULL,
    pace      INTEGER NOT NULL,
    board     TEXT NOT NULL,
    challenge TEXT NOT NULL,
    band      INTEGER NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (scope, pace, board, challenge, band)
) STRICT, WITHOUT ROWID;

INSERT INTO bands (scope, pace, board, challenge, band, players)
SELECT scope, pace, board, challenge, value >> 8, sum(players) FROM tallies GROUP BY 1, 2, 3, 4, 5;

-- Once 2,048 players share a value, they are counted in stretches of at most that many. A stretch
-- begins at the row of `bests` with its key, and the first at the lowest possible tiebreak.
CREATE TABLE stretches (
    scope     INTEGER NOT NULL,
    pace      INTEGER NOT NULL,
    board     TEXT NOT NULL,
    challenge TEXT NOT NULL,
    value     INTEGER NOT NULL,
    tiebreak  INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    opener    INTEGER NOT NULL,     -- The `user_id` of that row.
    players   INTEGER NOT NULL,
    PRIMARY KEY (scope, pace, board, challenge, value, tiebreak, at, opener)
) STRICT, WITHOUT ROWID;

WITH RECURSIVE cut (scope, pace, board, challenge, value, tiebreak, at, user_id, remaining) AS (
    SELECT scope, pace, board, challenge, value, -9223372036854775808, 0, 0, players
    FROM tallies WHERE players >= 2048
    UNION ALL
    SELECT scope, pace, board, challenge, cut.value, next.tiebreak, next.at, next.user_id,
        remaining - 1536
    FROM cut CROSS JOIN bests AS next USING (scope, pace, board, challenge)
    WHERE remaining > 1536 AND next.user_id = (
        SELECT user_id FROM bests
        WHERE (scope, pace, board, challenge, value)
                = (cut.scope, cut.pace, cut.board, cut.challenge, cut.value)
            AND (tiebreak, at, user_id) >= (+cut.tiebreak, +cut.at, +cut.user_id)
        ORDER BY tiebreak, at, user_id LIMIT 1 OFFSET 1536
    )
)
INSERT INTO stretches (scope, pace, board, challenge, value, tiebreak, at, opener, players)
SELECT scope, pace, board, challenge, value, tiebreak, at, user_id, min(remaining, 1536) FROM cut;

CREATE TRIGGER band_new_best AFTER INSERT ON bests
BEGIN
    INSERT INTO bands (scope, pace, board, challenge, band, players)
    VALUES (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value >> 8, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER band_lost_best AFTER DELETE ON bests
BEGIN
    UPDATE bands SET players = players - 1
    WHERE (scope, pace, board, challenge, band)
        = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value >> 8);
END;

CREATE TRIGGER band_better_best AFTER UPDATE OF value ON bests WHEN NEW.value >> 8 != OLD.value >> 8
BEGIN
    UPDATE bands SET players = players - 1
    WHERE (scope, pace, board, challenge, band)
        = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value >> 8);
    INSERT INTO bands (scope, pace, board, challenge, band, players)
    VALUES (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value >> 8, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER band_emptied AFTER UPDATE OF players ON bands WHEN NEW.players = 0
BEGIN
    DELETE FROM bands
    WHERE (scope, pace, board, challenge, band)
        = (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.band);
END;

-- SQLite promises no order among triggers, and a stretch must count a row before the tally does,
-- which may begin the first stretch with it. So the tally's three triggers do both.
DROP TRIGGER tally_new_best;
CREATE TRIGGER tally_new_best AFTER INSERT ON bests
BEGIN
    UPDATE stretches SET players = players + 1
    WHERE (scope, pace, board, challenge, value, tiebreak, at, opener) = (
        SELECT scope, pace, board, challenge, value, tiebreak, at, opener FROM stretches
        WHERE (scope, pace, board, challenge, value)
                = (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value)
            AND (tiebreak, at, opener) <= (NEW.tiebreak, NEW.at, NEW.user_id)
        ORDER BY tiebreak DESC, at DESC, opener DESC LIMIT 1
    );
    INSERT INTO tallies (scope, pace, board, challenge, value, players)
    VALUES (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

DROP TRIGGER tally_lost_best;
CREATE TRIGGER tally_lost_best AFTER DELETE ON bests
BEGIN
    UPDATE stretches SET players = players - 1
    WHERE (scope, pace, board, challenge, value, tiebreak, at, opener) = (
        SELECT scope, pace, board, challenge, value, tiebreak, at, opener FROM stretches
        WHERE (scope, pace, board, challenge, value)
                = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value)
            AND (tiebreak, at, opener) <= (OLD.tiebreak, OLD.at, OLD.user_id)
        ORDER BY tiebreak DESC, at DESC, opener DESC LIMIT 1
    );
    DELETE FROM stretches WHERE (scope, pace, board, challenge, value, tiebreak, at, opener) = (
        OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value, OLD.tiebreak, OLD.at, OLD.user_id
    );
    UPDATE tallies SET players = players - 1
    WHERE (scope, pace, board, challenge, value)
        = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value);
END;

DROP TRIGGER tally_better_best;
CREATE TRIGGER tally_better_best AFTER UPDATE OF value, tiebreak, at ON bests
WHEN (NEW.value, NEW.tiebreak, NEW.at) != (OLD.value, OLD.tiebreak, OLD.at)
BEGIN
    UPDATE stretches SET players = players - 1
    WHERE (scope, pace, board, challenge, value, tiebreak, at, opener) = (
        SELECT scope, pace, board, challenge, value, tiebreak, at, opener FROM stretches
        WHERE (scope, pace, board, challenge, value)
                = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value)
            AND (tiebreak, at, opener) <= (OLD.tiebreak, OLD.at, OLD.user_id)
        ORDER BY tiebreak DESC, at DESC, opener DESC LIMIT 1
    );
    UPDATE stretches SET players = players + 1
    WHERE (scope, pace, board, challenge, value, tiebreak, at, opener) = (
        SELECT scope, pace, board, challenge, value, tiebreak, at, opener FROM stretches
        WHERE (scope, pace, board, challenge, value)
                = (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value)
            AND (tiebreak, at, opener) <= (NEW.tiebreak, NEW.at, NEW.user_id)
        ORDER BY tiebreak DESC, at DESC, opener DESC LIMIT 1
    );
    DELETE FROM stretches WHERE (scope, pace, board, challenge, value, tiebreak, at, opener) = (
        OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value, OLD.tiebreak, OLD.at, OLD.user_id
    );
    UPDATE tallies SET players = players - 1
    WHERE (scope, pace, board, challenge, value)
        = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value);
    INSERT INTO tallies (scope, pace, board, challenge, value, players)
    VALUES (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER tie_grew_great AFTER UPDATE OF players ON tallies WHEN NEW.players = 2048
BEGIN
    INSERT INTO stretches (scope, pace, board, challenge, value, tiebreak, at, opener, players)
    VALUES (
        NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value, -9223372036854775808, 0, 0, 2048
    )
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER tie_ended AFTER DELETE ON tallies
BEGIN
    DELETE FROM stretches
    WHERE (scope, pace, board, challenge, value)
        = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value);
END;

-- A stretch goes with the row that begins it, or its key would tell of an erased player.
CREATE TRIGGER stretch_merged AFTER DELETE ON stretches
BEGIN
    UPDATE stretches SET players = players + OLD.players
    WHERE (scope, pace, board, challenge, value, tiebreak, at, opener) = (
        SELECT scope, pace, board, challenge, value, tiebreak, at, opener FROM stretches
        WHERE (scope, pace, board, challenge, value)
                = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value)
            AND (tiebreak, at, opener) <= (OLD.tiebreak, OLD.at, OLD.opener)
        ORDER BY tiebreak DESC, at DESC, opener DESC LIMIT 1
    );
END;

CREATE TRIGGER stretch_split AFTER UPDATE OF players ON stretches WHEN NEW.players > 2048
BEGIN
    INSERT INTO stretches (scope, pace, board, challenge, value, tiebreak, at, opener, players)
    SELECT scope, pace, board, challenge, value, tiebreak, at, user_id, NEW.players / 2
    FROM bests
    WHERE (scope, pace, board, challenge, value)
            = (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value)
        AND (tiebreak, at, user_id) >= (NEW.tiebreak, NEW.at, NEW.opener)
    ORDER BY tiebreak, at, user_id LIMIT 1 OFFSET NEW.players - NEW.players / 2;
    UPDATE stretches SET players = players - players / 2
    WHERE (scope, pace, board, challenge, value, tiebreak, at, opener) = (
        NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value, NEW.tiebreak, NEW.at, NEW.opener
    );
END;
