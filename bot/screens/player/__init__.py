"""What a player keeps across runs, and the DMs that they get."""
