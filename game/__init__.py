"""The rules. No Discord, SQL, asyncio, wall clock or global randomness."""
