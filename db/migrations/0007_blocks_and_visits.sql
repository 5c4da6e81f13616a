-- Who may not play. Server 0 is everywhere. A row outlives its player's run, as a hiding does.
CREATE TABLE blocks (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_by_guild ON blocks (guild_id);

DROP VIEW listed;
CREATE VIEW listed AS
SELECT user_id, guild_id FROM members
WHERE NOT EXISTS (
    SELECT 1 FROM hidden WHERE hidden.user_id = members.user_id AND hidden.guild_id = members.guild_id
) AND NOT EXISTS (
    SELECT 1 FROM blocks WHERE blocks.user_id = members.user_id AND blocks.guild_id IN (0, members.guild_id)
);

CREATE TRIGGER posts_after_blocking AFTER INSERT ON blocks
BEGIN
    UPDATE posts SET due_at = rests_until, asked = asked + 1
    WHERE guild_id IN (
        SELECT guild_id FROM members WHERE user_id = NEW.user_id AND NEW.guild_id IN (0, guild_id)
    );
END;

-- The UTC dates of a member's first and latest play there, as days since 1970. The first is null
-- for those who came before it was kept.
ALTER TABLE members ADD COLUMN first_day INTEGER;
ALTER TABLE members ADD COLUMN last_day INTEGER;

ALTER TABLE servers ADD COLUMN is_set_up INTEGER NOT NULL DEFAULT 0;
INSERT OR IGNORE INTO servers (guild_id) SELECT DISTINCT guild_id FROM hidden;
UPDATE servers SET is_set_up = 1;
