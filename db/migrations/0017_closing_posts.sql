-- Counts each move, stop and loss of the channel. It tells a send that was under way during one.
ALTER TABLE servers ADD COLUMN channel_changes INTEGER NOT NULL DEFAULT 0;

-- A live message that is left behind gets a row of the kind 'closing', numbered by the message's
-- id, which stands for its last edit.
DROP TRIGGER posts_follow_their_channel;
CREATE TRIGGER posts_follow_their_channel AFTER UPDATE OF channel_id, channel_lost ON servers
WHEN NEW.channel_id IS NOT OLD.channel_id OR NEW.channel_lost != OLD.channel_lost
BEGIN
    UPDATE servers SET channel_changes = channel_changes + 1 WHERE guild_id = NEW.guild_id;
    INSERT INTO posts (guild_id, kind, number, channel_id, message_id, due_at)
    SELECT guild_id, 'closing', message_id, channel_id, message_id, 0 FROM posts
    WHERE guild_id = NEW.guild_id AND channel_id AND message_id
    ON CONFLICT DO NOTHING;
    DELETE FROM posts WHERE guild_id = NEW.guild_id AND kind != 'closing'
        AND (NEW.channel_id IS NULL OR NEW.channel_lost);
    -- A chronicle that is not due yet keeps its hour. What was posted is posted again at once.
    UPDATE posts SET channel_id = NULL, message_id = NULL, due_at = 0, rests_until = 0, attempts = 0
    WHERE guild_id = NEW.guild_id AND kind != 'closing' AND message_id;
END;
