-- Takes in the erasures and blocks that a restore left in a file too old for them (db/carried.py).
CREATE TABLE IF NOT EXISTS carried_forgotten (mark BLOB, at INTEGER);
INSERT OR REPLACE INTO forgotten (mark, at) SELECT mark, at FROM carried_forgotten ORDER BY at;
DROP TABLE carried_forgotten;

-- Each block takes effect as if it had just been made.
CREATE TABLE IF NOT EXISTS carried_blocks (user_id INTEGER, guild_id INTEGER);
INSERT OR IGNORE INTO blocks (user_id, guild_id) SELECT user_id, guild_id FROM carried_blocks;

INSERT INTO bests (
    user_id, scope, pace, board, challenge, value, tiebreak, at, run_uuid, digger, generation
)
SELECT user_id, -1, pace, board, challenge, value, tiebreak, at, run_uuid, digger, generation
FROM bests WHERE scope = 0 AND user_id IN (SELECT user_id FROM carried_blocks WHERE guild_id = 0);

DELETE FROM bests
WHERE user_id IN (SELECT user_id FROM carried_blocks) AND scope >= 0 AND EXISTS (
    SELECT 1 FROM carried_blocks WHERE user_id = bests.user_id AND guild_id IN (0, bests.scope)
);

DROP TABLE carried_blocks;
