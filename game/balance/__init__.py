"""Scripted players, and the pacing that the tables must give them."""

from game.balance.sampling import Samples, samples

__all__ = ["Samples", "samples"]
