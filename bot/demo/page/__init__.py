"""The demo in a browser: a small chat page of our own, over the bot in this process."""
