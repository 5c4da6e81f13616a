"""Calls to Discord: sending screens (embeds with their buttons), and handling failures."""
