"""The player's own data."""

from bot.routes import Route


class Export(Route):
    pass


class Forget(Route):
    """Confirms that the run it was offered for may be erased."""

    run: str


class Keep(Route):
    """Turns down the offer to erase."""
