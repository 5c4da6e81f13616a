"""The running process: start-up, transactions on saved games, jobs, messages and pictures."""

__version__ = "0.4.0"
