"""Screens for a whole Discord server: channel posts, leaderboards and the admins' settings."""
