"""The villagers: their numbers and rations, the elder's goals and tales."""
