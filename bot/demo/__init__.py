"""The real bot on simcord, a local stand-in for Discord: in a browser, or in a terminal."""
