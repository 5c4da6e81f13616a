"""The demo in a browser: a small chat page, served by the process that runs the bot."""
