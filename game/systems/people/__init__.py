"""The village: its numbers, its elders and its dealings."""
