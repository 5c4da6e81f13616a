"""The ground, and the work of digging it."""
