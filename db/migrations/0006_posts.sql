-- The bot's standing messages in each server's chronicle channel, and the queue of those to send.
CREATE TABLE posts (
    guild_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    number     INTEGER NOT NULL,
    due_at     INTEGER,                     -- Null while the message is up to date.
    asked      INTEGER NOT NULL DEFAULT 1,  -- Tells a change made during a send from one before.
    rests_until INTEGER NOT NULL DEFAULT 0,
    attempts   INTEGER NOT NULL DEFAULT 0,
    channel_id INTEGER,
    message_id INTEGER,
    digest     INTEGER,                     -- Of the words and buttons last sent.
    PRIMARY KEY (guild_id, kind, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX posts_by_due_at ON posts (due_at) WHERE due_at IS NOT NULL;

-- A name that may no longer be shown comes off every standing post.
CREATE TRIGGER posts_after_hiding AFTER INSERT ON hidden
BEGIN
    UPDATE posts SET due_at = rests_until, asked = asked + 1 WHERE guild_id = NEW.guild_id;
END;

CREATE TRIGGER posts_after_leaving AFTER DELETE ON members
BEGIN
    UPDATE posts SET due_at = rests_until, asked = asked + 1 WHERE guild_id = OLD.guild_id;
END;

CREATE TRIGGER posts_after_going_private AFTER UPDATE OF private ON players
WHEN NEW.private AND NOT OLD.private
BEGIN
    UPDATE posts SET due_at = rests_until, asked = asked + 1
    WHERE guild_id IN (SELECT guild_id FROM members WHERE user_id = NEW.user_id);
END;

-- An outage moves the times that they tell.
CREATE TRIGGER posts_after_an_outage AFTER INSERT ON outages
BEGIN
    UPDATE posts SET due_at = max(rests_until, NEW.ended_at), asked = asked + 1
    WHERE due_at IS NULL;
END;

CREATE TRIGGER posts_follow_their_channel AFTER UPDATE OF channel_id, channel_lost ON servers
BEGIN
    DELETE FROM posts WHERE guild_id = NEW.guild_id AND (NEW.channel_id IS NULL OR NEW.channel_lost);
    UPDATE posts SET due_at = rests_until, asked = asked + 1 WHERE guild_id = NEW.guild_id;
END;
