"""What the bot does with no command sent: due runs, the outbox and the daily tick."""
