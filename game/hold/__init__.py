"""A server's Hold: its sieges, the watches that members stand, and its forecast."""
