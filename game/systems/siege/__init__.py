"""The Maw, which is the monster that attacks the village, and the walls that delay it."""
