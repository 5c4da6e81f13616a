"""The rules. No Discord, SQL, asyncio, wall clock or global randomness."""

from game import compiled

compiled.prefer()
