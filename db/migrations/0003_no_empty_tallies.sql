-- A tally that nobody holds would still tell of an erased player's score.
DELETE FROM tallies WHERE players = 0;

CREATE TRIGGER tally_emptied AFTER UPDATE OF players ON tallies WHEN NEW.players = 0
BEGIN
    DELETE FROM tallies
    WHERE (scope, pace, board, challenge, value)
        = (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value);
END;

-- As before, with the columns named.
DROP TRIGGER tally_new_best;
CREATE TRIGGER tally_new_best AFTER INSERT ON bests
BEGIN
    INSERT INTO tallies (scope, pace, board, challenge, value, players)
    VALUES (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

DROP TRIGGER tally_better_best;
CREATE TRIGGER tally_better_best AFTER UPDATE OF value ON bests WHEN NEW.value != OLD.value
BEGIN
    UPDATE tallies SET players = players - 1
    WHERE (scope, pace, board, challenge, value)
        = (OLD.scope, OLD.pace, OLD.board, OLD.challenge, OLD.value);
    INSERT INTO tallies (scope, pace, board, challenge, value, players)
    VALUES (NEW.scope, NEW.pace, NEW.board, NEW.challenge, NEW.value, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;
