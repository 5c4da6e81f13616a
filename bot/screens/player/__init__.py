"""Screens for what a player keeps across runs, such as settings and records, and the bot's DMs."""
