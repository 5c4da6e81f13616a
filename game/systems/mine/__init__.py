"""The mine: its terrain, the dig queue, picks, the sealed rooms and the Astrolabe's ritual."""
