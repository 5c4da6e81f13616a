"""The records that are stored as JSON: a run's `Save`, a player's `Profile` and a server's `Hold`.

Field names and enum values are the stored keys, so changing one needs a step in upgrades.py.
Each section of a save is written only by the system in `game/systems/` that owns it.
"""
