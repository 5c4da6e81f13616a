"""Speed, measured through the real process beside two baseline bots: `python -m benchmarks`."""
