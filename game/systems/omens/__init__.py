"""Omens, which change the rules for a few days, and the answer that the player gives to each."""
