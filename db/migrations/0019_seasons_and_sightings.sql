-- The months in which each member played in each server. A server's season board holds only them.
CREATE TABLE seasons_played (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, season),
    FOREIGN KEY (user_id, guild_id) REFERENCES members ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Until now only a member's first and latest day were kept, so every month between them counts.
-- The board of a season that is closed stays as it was when its winner was named.
WITH spans AS (
    SELECT user_id, guild_id,
        CAST(strftime('%Y%m', coalesce(first_day, 0) * 86400, 'unixepoch') AS INTEGER) AS first,
        CAST(strftime('%Y%m', last_day * 86400, 'unixepoch') AS INTEGER) AS last
    FROM members
)
INSERT INTO seasons_played (user_id, guild_id, season)
SELECT user_id, guild_id, last FROM spans WHERE last IS NOT NULL
UNION
SELECT user_id, guild_id, CAST(challenge AS INTEGER) AS season
FROM spans CROSS JOIN bests USING (user_id)
WHERE board = 'season' AND (
    season BETWEEN first AND last
    OR scope = guild_id AND season <= (SELECT max(season) FROM closed_seasons)
);

-- These rows are copies. The score itself stays, on the global board.
DELETE FROM bests WHERE scope > 0 AND board = 'season' AND NOT EXISTS (
    SELECT 1 FROM seasons_played
    WHERE user_id = bests.user_id AND guild_id = scope AND season = CAST(challenge AS INTEGER)
);

-- The queue of servers whose season has ended, and whose winner is still to be checked and named.
CREATE TABLE undecided_seasons (
    season   INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    is_late  INTEGER NOT NULL DEFAULT 0,  -- A tick has tried, and its chronicle went without.
    PRIMARY KEY (season, guild_id)
) STRICT, WITHOUT ROWID;

-- For a winner who was named late, the number of the chronicle that tells of them.
ALTER TABLE winners ADD COLUMN told_in INTEGER;

-- For each month in which MAWBOUND_PACE was changed, the pace with which that month began.
CREATE TABLE pace_changes (
    season      INTEGER PRIMARY KEY,
    pace_before INTEGER NOT NULL
) STRICT;

-- When each server was last known to have Mawbound. db/sightings.py explains it.
CREATE TABLE sightings (
    guild_id    INTEGER PRIMARY KEY,
    bot_id      INTEGER,            -- The bot user that was a member. Null with the commands alone.
    seen_at     INTEGER NOT NULL,
    days_missed INTEGER NOT NULL DEFAULT 0,
    counted_on  INTEGER             -- The latest of those days, counted from 1970.
) STRICT;

-- The boards that every stored run has been entered on. With no runs, today's are complete.
CREATE TABLE filled_boards (board TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
INSERT INTO filled_boards (board)
SELECT value FROM json_each('[
    "days", "depth", "first_digger", "tiles", "discoveries", "souls", "saved",
    "race 4", "race 8", "race 16", "race 24", "race 32", "race 48", "race 64", "race 80",
    "race 100", "race 120", "race 140"
]')
WHERE NOT EXISTS (SELECT 1 FROM runs);
