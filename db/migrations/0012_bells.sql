CREATE TABLE bells (
    id         INTEGER PRIMARY KEY,  -- Random, so that after a restore no old button finds a new bell.
    user_id    INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    guild_id   INTEGER REFERENCES servers ON DELETE SET NULL,
    at         INTEGER NOT NULL,
    run_uuid   TEXT NOT NULL,
    generation INTEGER NOT NULL,
    digger     TEXT NOT NULL,
    day        INTEGER NOT NULL,
    cause      TEXT NOT NULL,
    room       INTEGER NOT NULL,     -- For answers.
    outcome    TEXT                  -- Null while it rings.
) STRICT;
CREATE INDEX bells_by_user ON bells (user_id, at);
CREATE INDEX bells_by_guild ON bells (guild_id);

-- Each is committed with the run of the player who gave it, and then taken by the ringer. It
-- outlives that player, nameless, so that erasing oneself takes nothing from another.
CREATE TABLE bell_answers (
    id       INTEGER PRIMARY KEY,
    bell_id  INTEGER NOT NULL REFERENCES bells ON DELETE CASCADE,
    user_id  INTEGER REFERENCES runs ON DELETE SET NULL,
    at       INTEGER NOT NULL,
    seconds  INTEGER NOT NULL,       -- Of game time, for which it holds the clock.
    is_taken INTEGER NOT NULL DEFAULT 0,
    UNIQUE (bell_id, user_id)
) STRICT;
CREATE INDEX bell_answers_by_user ON bell_answers (user_id);

-- The two turns share no lock, so whichever commits second is held to what the first did.
CREATE TRIGGER answers_need_room BEFORE INSERT ON bell_answers
WHEN NOT EXISTS (
    SELECT 1 FROM bells WHERE id = NEW.bell_id AND outcome IS NULL
        AND room > (SELECT count(*) FROM bell_answers WHERE bell_id = NEW.bell_id)
)
BEGIN
    SELECT RAISE(ABORT, 'the bell takes no more answers');
END;

CREATE TRIGGER bells_hear_every_answer BEFORE UPDATE OF outcome ON bells
WHEN EXISTS (SELECT 1 FROM bell_answers WHERE bell_id = NEW.id AND NOT is_taken)
BEGIN
    SELECT RAISE(ABORT, 'the bell was answered meanwhile');
END;

-- The server where the player last played, in which their bell rings.
ALTER TABLE members ADD COLUMN is_latest INTEGER NOT NULL DEFAULT 0;
