"""A server's settings. Whoever presses is checked for Manage Server each time."""

from bot.routes import Route


class ChronicleHere(Route):
    """Post the chronicle in the channel of the pressed message."""


class StopChronicle(Route):
    pass


class PrivateForAll(Route):
    on: bool
