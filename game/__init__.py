"""The rules of the game. They use no Discord, SQL, asyncio, wall clock or global randomness."""
