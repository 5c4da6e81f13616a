-- The newest version that a stored document may have. Each is upgraded when it is next opened.
CREATE TABLE save_version (version INTEGER NOT NULL) STRICT;
INSERT INTO save_version VALUES (1);
