"""The villagers: their numbers and rations, the elder's goals, tales and the scout."""
