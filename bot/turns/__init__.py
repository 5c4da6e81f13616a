"""The one way to touch a run: lock, load, catch up, act, forecast, commit, unlock."""
