-- When the digger would have fallen with no answer.
ALTER TABLE bells ADD COLUMN falls_at INTEGER;
