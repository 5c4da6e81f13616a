"""Setting up a new run. The fields are those of `places.NewRun`."""

from bot.routes import Route


class Dare(Route):
    calling: str
    terrain: int | None
    picks: tuple[str, ...] = ()


class StartRun(Route):
    offer: str
    calling: str
    dared: int
    terrain: int | None
