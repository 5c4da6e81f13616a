"""Turns. A turn is one locked transaction on a player's run, and the only way to change a run."""
