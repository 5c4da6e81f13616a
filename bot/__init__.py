"""The running process: start-up, turns, jobs, screens and pictures."""
