"""Screens for two optional risks: a trip into Black Hollow, and the Astrolabe's ritual."""
