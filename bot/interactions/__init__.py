"""From a command or a press to its handler, and the answer back to Discord."""
