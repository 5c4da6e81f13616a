"""Slash commands. Each parses its options, takes one turn and shows one screen."""
