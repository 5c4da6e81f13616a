"""The tables of the ground and of hand work."""

from dataclasses import field
from enum import StrEnum, auto

from game.content.entry import Colour, entry
from game.units import WHOLE, Count, Goods, Permille, Positive

Lots = dict[str, Positive]
"""Permille of a lot, by ware. `game.systems.scale` turns them into goods."""


class Kind(StrEnum):
    """A class of materials, which an effect can name at once."""

    EARTH = auto()
    ROCK = auto()
    FIRED = auto()
    METAL = auto()
    ORE = auto()
    FUEL = auto()
    STRANGE = auto()


@entry
class Material:
    name: str
    colour: Colour
    kind: Kind | None = None
    value: Positive  # thousandths of a gold
    dig_seconds: Count = 0  # by bare hands; zero for what is never in the ground
    per_tile: Permille = WHOLE  # the mean yield, in thousandths
    wall_hp: Count = 0  # of one block; zero for what makes no wall


@entry
class Ware:
    """A kind of price or reward."""

    goods: dict[str, Count]  # each with the first day on which the ware means it
    value: Count = 0  # thousandths of a gold; zero for the material's own
    most: Count = 0  # in one lot; zero for no limit


@entry
class Stratum:
    name: str
    colour: Colour
    gallery: Count  # tiles to each side of the shaft on the way down
    mix: dict[str, Positive]  # weights
    veins: dict[str, Positive]  # how many of each
    pockets: dict[str, Positive]
    ritual_veins: dict[str, Positive] = field(default_factory=dict)  # added by each ritual


@entry
class Pick:
    name: str
    tier: Count  # the deepest stratum that it opens, counted from zero
    speed: Positive  # permille of bare hands
    durability: Count  # tiles


@entry
class Discovery:
    name: str
    blurb: str
    colour: Colour
    dig_seconds: Positive
    gives: Goods


@entry
class Forage:
    name: str
    gives: str
    amount: Positive  # a shift
    finite: bool = False  # each shift strips one surface rock for good


@entry
class Weather:
    name: str
    blurb: str
    weight: Positive
    digging: Permille = WHOLE
    gathering: dict[str, Permille] = field(default_factory=dict)


@entry
class Door:
    """A way on from a chamber of Black Hollow."""

    name: str
    risk: Permille
    risk_per_chamber: Permille
    loot: Permille  # of the chamber's hoard


@entry
class Chamber:
    name: str
    blurb: str
    from_chamber: Positive
    hoard: Lots
