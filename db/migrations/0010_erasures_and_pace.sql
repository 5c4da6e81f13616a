-- Who erased their data and when, under a digest of their id. The row with an empty mark says until
-- when the file was in use with no such record.
CREATE TABLE forgotten (
    mark BLOB PRIMARY KEY,
    at   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO forgotten (mark, at) SELECT x'', at FROM heartbeat;

-- Has a row while the file may hold scraps of something erased.
CREATE TABLE rebuild_owed (id INTEGER PRIMARY KEY CHECK (id = 1)) STRICT;
INSERT INTO rebuild_owed (id) SELECT 1 FROM heartbeat;

-- MAWBOUND_PACE at the last start. For an older file, the latest score is the best witness.
CREATE TABLE last_pace (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    pace INTEGER NOT NULL
) STRICT;
INSERT INTO last_pace (id, pace) SELECT 1, pace FROM bests ORDER BY at DESC LIMIT 1;
