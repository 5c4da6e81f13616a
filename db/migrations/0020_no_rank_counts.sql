-- Pages and ranks are now counted directly from the index `bests_by_rank`, so the three tables of
-- counts go, with the triggers that maintained them. A table takes its own triggers with it.
DROP TRIGGER tally_new_best;
DROP TRIGGER tally_lost_best;
DROP TRIGGER tally_better_best;
DROP TRIGGER band_new_best;
DROP TRIGGER band_lost_best;
DROP TRIGGER band_better_best;

DROP TABLE tallies;
DROP TABLE bands;
DROP TABLE stretches;
