"""A run from start to end: new run, pause, calling, carry-on, expeditions, load and export."""
