"""The save, one section per system. Only a section's own system writes it."""
