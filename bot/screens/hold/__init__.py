"""A server's Hold: its page, its post in the channel, and the ranking."""
