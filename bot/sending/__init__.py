"""How a screen reaches Discord, and how that can fail."""
