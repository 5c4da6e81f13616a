"""Scripted players that play whole games in memory, and the targets that they must meet."""
