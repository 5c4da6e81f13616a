"""Background jobs: everything that the bot does without a command. `schedule.py` runs them."""
