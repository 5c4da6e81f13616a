"""Applying the effects that the tables define: one-off deals, and conditions that last."""
