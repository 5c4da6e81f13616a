-- The gaps between one process and the next. Short ones add up to an outage.
CREATE TABLE restarts (
    began_at INTEGER PRIMARY KEY,
    ended_at INTEGER NOT NULL
) STRICT;

-- A bot that was stopped before its first heartbeat was last alive at its latest turn.
INSERT INTO heartbeat (id, at, lead)
SELECT 1, at, 0 FROM (SELECT max(caught_up_at) AS at FROM runs)
WHERE at IS NOT NULL AND NOT EXISTS (SELECT 1 FROM heartbeat);

-- A warning no longer waits for a day to pass since the last. One that was waiting is due.
UPDATE runs SET due_at = caught_up_at WHERE may_warn AND warned_at IS NOT NULL AND due_at IS NOT NULL;
ALTER TABLE runs DROP COLUMN warned_at;
