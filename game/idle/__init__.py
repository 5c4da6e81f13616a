"""Time passing: the simulator, and what is learned by running it ahead."""
