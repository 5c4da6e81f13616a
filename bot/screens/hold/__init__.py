"""Screens for the Hold, a fortress that a server's players defend together."""
