"""The tables of the village and its workshops."""

from dataclasses import field

from game.content.effects import Effects
from game.content.entry import entry
from game.content.line import Requirement
from game.units import IDLE_SECOND, Count, Goods, Permille, Positive


@entry
class Recipe:
    """Its id is that of the material or pick that it makes."""

    name: str
    cost: dict[str, Positive]
    seconds: Positive
    amount: Positive = 1
    needs: list[Requirement] = field(default_factory=list)


@entry
class Building:
    """One with a `load` is a machine: a load is its fuel and its inputs, and gives `makes`."""

    name: str
    blurb: str
    cost: dict[str, Positive]
    most: Positive = 1
    dearer: Permille = 0  # added to the cost by each one that stands
    needs: list[Requirement] = field(default_factory=list)
    effects: Effects = field(default_factory=Effects)
    crew: Count = 0
    load: dict[str, Positive] = field(default_factory=dict)
    load_seconds: Count = 0  # idle seconds, unless `full_clock`
    tank: Count = 0  # loads
    makes: Goods = field(default_factory=dict)
    wears: bool = False  # a load is a repair, which only the player makes
    full_clock: bool = False
    hearth: bool = False  # it burns to keep the village warm
    load_ticks: Count = field(init=False, default=0)

    def __post_init__(self) -> None:
        object.__setattr__(self, "load_ticks", self.load_seconds * IDLE_SECOND)
