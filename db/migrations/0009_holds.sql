CREATE TABLE holds (
    guild_id     INTEGER PRIMARY KEY,
    revision     INTEGER NOT NULL,
    due_at       INTEGER,           -- The next change worth telling. Null while it sleeps.
    caught_up_at INTEGER NOT NULL,
    carry        INTEGER NOT NULL,  -- Game milliseconds still owed.
    hold         BLOB NOT NULL,
    set_aside    BLOB               -- The original, if it once did not load whole.
) STRICT;
CREATE INDEX holds_by_due_at ON holds (due_at) WHERE due_at IS NOT NULL;

CREATE TRIGGER holds_keep_their_order BEFORE UPDATE OF revision ON holds
WHEN NEW.revision != OLD.revision + 1
BEGIN
    SELECT RAISE(ABORT, 'the Hold changed since it was read');
END;

-- Each is committed with the run of the player who stood it, and then taken by the Hold.
CREATE TABLE watches (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id  INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    guild_id INTEGER REFERENCES holds ON DELETE SET NULL,
    at       INTEGER NOT NULL,
    season   INTEGER NOT NULL,      -- The month in UTC, such as 202701.
    gate     TEXT NOT NULL,
    work     TEXT NOT NULL,
    hp       INTEGER NOT NULL,
    siege    INTEGER                -- Null until it is taken.
) STRICT;
CREATE INDEX watches_by_user ON watches (user_id, season);
CREATE INDEX watches_untaken ON watches (guild_id) WHERE siege IS NULL AND guild_id IS NOT NULL;
CREATE INDEX watches_in_order ON watches (guild_id);

-- The best tier that each Hold has held in a season.
CREATE TABLE hold_bests (
    guild_id  INTEGER NOT NULL REFERENCES holds ON DELETE CASCADE,
    season    INTEGER NOT NULL,
    pace      INTEGER NOT NULL,
    league    INTEGER NOT NULL,
    tier      INTEGER NOT NULL,
    strength  INTEGER NOT NULL,
    defenders INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, pace)
) STRICT, WITHOUT ROWID;
CREATE INDEX hold_bests_by_rank ON hold_bests (season, pace, league, tier DESC, strength DESC, at);

-- Whether the server may be named in the ranking of Holds.
ALTER TABLE servers ADD COLUMN named INTEGER NOT NULL DEFAULT 0;

-- A channel that is chosen in mid-siege gets its message.
CREATE TRIGGER holds_meet_a_first_channel AFTER INSERT ON servers WHEN NEW.channel_id
BEGIN
    UPDATE holds SET due_at = 1 WHERE guild_id = NEW.guild_id AND due_at IS NOT NULL;
END;

CREATE TRIGGER holds_meet_a_new_channel AFTER UPDATE OF channel_id ON servers WHEN NEW.channel_id
BEGIN
    UPDATE holds SET due_at = 1 WHERE guild_id = NEW.guild_id AND due_at IS NOT NULL;
END;
