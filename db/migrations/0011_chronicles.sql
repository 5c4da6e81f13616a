ALTER TABLE deeds ADD COLUMN amount INTEGER NOT NULL DEFAULT 0;

-- In UTC. Null is at the daily tick.
ALTER TABLE servers ADD COLUMN chronicle_hour INTEGER;
-- A chronicle has the number of the tick that owed it. The latest tells of what came after
-- `chronicle_from`, up to `chronicled_at`, so that a second try at sending it says the same.
ALTER TABLE servers ADD COLUMN chronicle_number INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN chronicle_before INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN chronicle_from INTEGER NOT NULL DEFAULT 0;

-- Who headed each board at the last chronicle.
CREATE TABLE leaders (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    board    TEXT NOT NULL,
    user_id  INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    told_in  INTEGER,               -- The chronicle for which it is news.
    PRIMARY KEY (guild_id, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX leaders_by_user ON leaders (user_id);
