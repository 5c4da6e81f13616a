"""Buttons for the day's work: the panel's moves, digging, gathering and the wall."""

from bot.routes import Route
from game.idle.moves import Verb


class MakeMove(Route):
    """A suggestion or a tutorial beat. It leaves the player on the panel."""

    verb: Verb
    subject: str = ""
    amount: int = 0


class KeepDigging(Route):
    """A bare `/dig` that leaves the player on the panel."""


class Dig(Route):
    goal: str | None = None
    tiles: int | None = None
    shifts: int | None = None


class PlanDig(Route):
    goal: str


class DigQueue(Route):
    page: int = 0


class TrimQueue(Route):
    tiles: int | None = None


class Gather(Route):
    what: str | None = None
    shifts: int | None = None


class RaiseWall(Route):
    material: str | None = None
    blocks: int | None = None
    side: str | None = None


class OrderMaterials(Route):
    picks: tuple[str, ...] = ()


class OrderReserve(Route):
    reserve: int
