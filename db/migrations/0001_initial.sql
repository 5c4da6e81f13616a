-- Moments are milliseconds on the bot's clock unless a comment says otherwise.

CREATE TABLE runs (
    user_id      INTEGER PRIMARY KEY,
    revision     INTEGER NOT NULL,
    run_uuid     TEXT NOT NULL,
    state        TEXT NOT NULL CHECK (state IN ('living', 'paused', 'fallen')),
    due_at       INTEGER,           -- The next notice. Null while the run's clock stands still.
    caught_up_at INTEGER NOT NULL,
    carry        INTEGER NOT NULL,  -- Game milliseconds still owed. Below 0, the clock is held.
    fell_at      INTEGER,
    warned_at    INTEGER,           -- In game seconds.
    may_warn     INTEGER NOT NULL,
    applied      BLOB NOT NULL,     -- The latest interaction ids, 8 bytes each.
    save         BLOB NOT NULL
) STRICT;
CREATE INDEX runs_by_due_at ON runs (due_at) WHERE due_at IS NOT NULL;

CREATE TRIGGER runs_keep_their_order BEFORE UPDATE OF revision ON runs
WHEN NEW.revision != OLD.revision + 1
BEGIN
    SELECT RAISE(ABORT, 'the run changed since it was read');
END;

CREATE TABLE players (
    user_id       INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    private       INTEGER NOT NULL,
    public_name   TEXT,             -- Only of those who chose to be named on the global board.
    dm_channel_id INTEGER,
    dms_closed    INTEGER NOT NULL DEFAULT 0,
    profile       BLOB NOT NULL
) STRICT;

-- What a player has yet to be shown. A row goes once a reply that showed it has arrived.
CREATE TABLE unread (
    user_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    key     TEXT NOT NULL,
    news    TEXT NOT NULL,
    PRIMARY KEY (user_id, key)
) STRICT, WITHOUT ROWID;

-- The original bytes of each document that did not load whole.
CREATE TABLE set_aside (
    id       INTEGER PRIMARY KEY,
    user_id  INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    at       INTEGER NOT NULL,
    document TEXT NOT NULL,
    sections TEXT NOT NULL,
    original BLOB NOT NULL
) STRICT;
CREATE INDEX set_aside_by_user ON set_aside (user_id);

-- The outbox, and afterwards the record that the player can read.
CREATE TABLE notices (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    at         INTEGER NOT NULL,
    run_uuid   TEXT NOT NULL,
    generation INTEGER NOT NULL,
    digger     TEXT NOT NULL,
    day        INTEGER NOT NULL,
    cause      TEXT,
    delivery   TEXT NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,
    send_at    INTEGER,
    snapshot   BLOB                 -- The run as the digger fell, until the DM has gone.
) STRICT;
CREATE INDEX notices_by_user ON notices (user_id);
CREATE INDEX notices_by_send_at ON notices (send_at) WHERE send_at IS NOT NULL;

CREATE TABLE servers (
    guild_id      INTEGER PRIMARY KEY,
    private       INTEGER NOT NULL DEFAULT 0,
    channel_id    INTEGER,          -- For the chronicle.
    channel_lost  INTEGER NOT NULL DEFAULT 0,
    chronicled_at INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE members (
    user_id    INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    guild_id   INTEGER NOT NULL,
    name       TEXT NOT NULL,
    checked_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_guild ON members (guild_id);

CREATE TABLE hidden (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX hidden_by_guild ON hidden (guild_id);

CREATE VIEW listed AS
SELECT user_id, guild_id FROM members
WHERE NOT EXISTS (
    SELECT 1 FROM hidden WHERE hidden.user_id = members.user_id AND hidden.guild_id = members.guild_id
);

-- Each player's best on each board. Scope 0 is everywhere. A server's scope holds copies of its
-- listed members' rows, so that every board is one range of one index.
CREATE TABLE bests (
    user_id    INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    scope      INTEGER NOT NULL,
    pace       INTEGER NOT NULL,
    board      TEXT NOT NULL,
    challenge  TEXT NOT NULL,       -- Empty for the unfiltered board.
    value      INTEGER NOT NULL,
    tiebreak   INTEGER NOT NULL,    -- Lower is better.
    at         INTEGER NOT NULL,
    run_uuid   TEXT NOT NULL,
    digger     TEXT NOT NULL,
    generation INTEGER NOT NULL,
    PRIMARY KEY (user_id, scope, pace, board, challenge)
) STRICT, WITHOUT ROWID;
CREATE INDEX bests_by_rank ON bests (scope, pace, board, challenge, value DESC, tiebreak, at);

-- How many players hold each value. A rank adds these up instead of counting players.
CREATE TABLE tallies (
    scope     INTEGER NOT NULL,
    pace      INTEGER NOT NULL,
    board     TEXT NOT NULL,
    challenge TEXT NOT NULL,
    value     INTEGER NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (scope, pace, board, challenge, value)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER tally_new_best AFTER INSERT ON bests
BEGIN
    INSERT INTO tallies VALUES (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER tally_lost_best AFTER DELETE ON bests
BEGIN
    UPDATE tallies SET players = players - 1
    WHERE (scope, pace, board, challenge, value)
        = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value);
END;

CREATE TRIGGER tally_better_best AFTER UPDATE OF value ON bests
BEGIN
    UPDATE tallies SET players = players - 1
    WHERE (scope, pace, board, challenge, value)
        = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value);
    INSERT INTO tallies VALUES (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

-- Deaths and milestones, kept a few days for the servers' chronicles.
CREATE TABLE deeds (
    id         INTEGER PRIMARY KEY,
    user_id    INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    at         INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    digger     TEXT NOT NULL,
    generation INTEGER NOT NULL,
    day        INTEGER NOT NULL,
    detail     TEXT NOT NULL
) STRICT;
CREATE INDEX deeds_by_user ON deeds (user_id, at);

CREATE TABLE heartbeat (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    at   INTEGER NOT NULL,
    lead INTEGER NOT NULL           -- Of the bot's clock over the system's.
) STRICT;

CREATE TABLE outages (
    began_at INTEGER PRIMARY KEY,
    ended_at INTEGER NOT NULL
) STRICT;

CREATE TABLE ticks (
    date         TEXT PRIMARY KEY,
    began_at     INTEGER NOT NULL,
    last_user_id INTEGER NOT NULL DEFAULT 0,
    finished_at  INTEGER
) STRICT;

-- A digest of the slash commands that Discord was last sent.
CREATE TABLE synced (
    id     INTEGER PRIMARY KEY CHECK (id = 1),
    digest TEXT NOT NULL
) STRICT;
