-- A season is a month in UTC, as in 202603. Its board, and each race's, are rows of `bests`.

-- Keyed by the run and its day, so that a trial which is judged again after a restore counts once.
CREATE TABLE trials (
    user_id  INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    run_uuid TEXT NOT NULL,
    day      INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    pace     INTEGER NOT NULL,
    omen     TEXT NOT NULL,
    score    INTEGER NOT NULL,
    PRIMARY KEY (user_id, run_uuid, day)
) STRICT, WITHOUT ROWID;

-- Those whose winners have all been named.
CREATE TABLE closed_seasons (season INTEGER PRIMARY KEY) STRICT;

CREATE TABLE winners (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    season   INTEGER NOT NULL,
    user_id  INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    digger   TEXT NOT NULL,
    points   INTEGER NOT NULL,
    players  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season)
) STRICT, WITHOUT ROWID;
CREATE INDEX winners_by_user ON winners (user_id);

-- The role for a season's winner. Discord will not list a role's holders, so the holder is kept
-- until the role has been taken back, even past /data forget.
CREATE TABLE prize_roles (
    guild_id     INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    role_id      INTEGER,
    user_id      INTEGER,           -- Stored before the role is given.
    held_role_id INTEGER,
    is_given     INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX prize_roles_by_user ON prize_roles (user_id);
