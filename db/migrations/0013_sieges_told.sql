-- The last siege whose end a chronicle told, and which chronicle that was.
ALTER TABLE servers ADD COLUMN siege_told INTEGER;
ALTER TABLE servers ADD COLUMN siege_told_in INTEGER;
