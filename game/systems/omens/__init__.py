"""The Maw's moods, and the trial that each sets."""
