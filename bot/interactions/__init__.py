"""Takes a slash command or a button press to its handler, and the reply back to Discord."""
