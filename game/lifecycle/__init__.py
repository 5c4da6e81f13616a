"""A run from start to end: starting, loading, pausing, heirs, expeditions, endings and export."""
