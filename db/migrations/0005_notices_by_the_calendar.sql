-- How far the bot's clock led the system's when the notice was written.
ALTER TABLE notices ADD COLUMN lead INTEGER NOT NULL DEFAULT 0;
