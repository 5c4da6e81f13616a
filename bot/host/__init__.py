"""The bot's side of the host's command line. They communicate by files beside the database."""
