"""Omens, which change the rules for a few days, and the scored trial that comes with each."""
