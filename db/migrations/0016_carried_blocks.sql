-- A restore leaves the blocks in `carried_blocks` if its backup is too old to have `blocks`.
-- They take effect here, as if each had just been made.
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
