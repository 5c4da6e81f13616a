"""The running process: start-up, turns, jobs, screens and pictures."""

__version__ = "0.3.1"
