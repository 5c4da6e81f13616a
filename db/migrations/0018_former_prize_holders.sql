-- Those who still hold a prize role that is no longer theirs. A row stays until the role has been
-- taken back, even past /data forget, and however often the server names another role.
CREATE TABLE former_prize_holders (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    role_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX former_prize_holders_by_user ON former_prize_holders (user_id);

-- Takes in those whom a restore left in a file too old for this table (db/carried.py).
CREATE TABLE IF NOT EXISTS carried_former_prize_holders (guild_id, user_id, role_id);
INSERT INTO former_prize_holders (guild_id, user_id, role_id)
SELECT guild_id, user_id, role_id FROM carried_former_prize_holders JOIN servers USING (guild_id);
DROP TABLE carried_former_prize_holders;
