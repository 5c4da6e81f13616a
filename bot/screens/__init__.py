"""Turns game state into Discord embeds and buttons. Nothing here does any I/O."""
