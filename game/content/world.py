"""Models of the tables about the world: materials, the mine, gathering, recipes and buildings.

Prices and rewards that must keep their weight as a run grows are counted in lots. A lot is an
amount whose worth grows by the day, and a `Ware` says which good it is paid in. Seconds are game
seconds. The idle clock, on which most machines run, is slower and is counted in ticks.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from game.content.effects import Effects
from game.content.progression import Requirement
from game.units import IDLE_SECOND, WHOLE, Colour, Count, Goods, Permille, Positive

Lots = dict[str, Positive]  # thousandths of a lot, by ware


class MaterialKind(StrEnum):
    """A group of materials, which an effect can name instead of listing them."""

    EARTH = auto()
    ROCK = auto()
    FIRED = auto()
    METAL = auto()
    ORE = auto()
    FUEL = auto()
    STRANGE = auto()


@dataclass(frozen=True, kw_only=True, eq=False)
class Material:
    name: str
    colour: Colour
    kind: MaterialKind | None = None
    value: Positive  # thousandths of a gold
    dig_seconds: Count = 0  # per tile with bare hands; zero if it is never in the ground
    per_tile: Permille = WHOLE  # the mean yield of a tile, in thousandths
    wall_hp: Count = 0  # the HP of one block; zero if walls cannot be built from it


@dataclass(frozen=True, kw_only=True, eq=False)
class Ware:
    """A kind of price or reward, such as fuel, which stands for better goods later in a run."""

    goods: dict[str, Count]  # each good, with the first day on which the ware stands for it
    value: Count = 0  # thousandths of a gold; zero to use the material's own value
    max_per_lot: Count = 0  # units of the good; zero for no limit


@dataclass(frozen=True, kw_only=True, eq=False)
class Stratum:
    name: str
    colour: Colour
    gallery: Count  # tiles dug to each side of the shaft on the way down
    mix: dict[str, Positive]  # the relative weight of each material in the ordinary ground
    veins: dict[str, Positive]  # the number of veins of each material
    pockets: dict[str, Positive]  # the number of each discovery
    ritual_veins: dict[str, Positive] = field(default_factory=dict)  # added by each ritual


@dataclass(frozen=True, kw_only=True, eq=False)
class Pick:
    name: str
    tier: Count  # the deepest stratum (layer of the mine) that it can dig, counted from zero
    speed: Positive  # permille of the speed of bare hands
    durability: Count  # tiles dug before it breaks; zero for bare hands


@dataclass(frozen=True, kw_only=True, eq=False)
class Discovery:
    name: str
    blurb: str
    colour: Colour
    dig_seconds: Positive
    gives: Goods


@dataclass(frozen=True, kw_only=True, eq=False)
class Forage:
    name: str
    gives: str  # the id of the good
    amount: Positive  # per shift of gathering
    finite: bool = False  # each shift uses up one of the surface rocks, which never return


@dataclass(frozen=True, kw_only=True, eq=False)
class Weather:
    name: str
    blurb: str
    weight: Positive  # its relative chance
    digging: Permille = WHOLE  # a factor on digging by hand
    gathering: dict[str, Permille] = field(default_factory=dict)  # factors, by forage id


@dataclass(frozen=True, kw_only=True, eq=False)
class Door:
    """A choice of route to the next chamber of Black Hollow, a cave that is explored for loot."""

    name: str
    risk: Permille  # the chance of losing all the loot
    risk_per_chamber: Permille  # added to `risk` for each chamber already passed
    loot: Permille  # the share of the chamber's hoard that it gives


@dataclass(frozen=True, kw_only=True, eq=False)
class Chamber:
    name: str
    blurb: str
    from_chamber: Positive  # the earliest position in a trip at which it may come, from 1
    hoard: Lots


@dataclass(frozen=True, kw_only=True, eq=False)
class Recipe:
    """A recipe's id is that of the material or pick that it makes. Its numbers are per batch."""

    name: str
    cost: dict[str, Positive]
    seconds: Positive
    amount: Positive = 1
    needs: list[Requirement] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, eq=False)
class Building:
    """A building with a `load` (fuel and inputs) uses one up per cycle, and gives any `makes`."""

    name: str
    blurb: str
    cost: dict[str, Positive]
    max_count: Positive = 1
    cost_increase: Permille = 0  # the share of `cost` that is added for each one already built
    needs: list[Requirement] = field(default_factory=list)
    effects: Effects = field(default_factory=Effects)
    crew: Count = 0  # villagers needed to work one
    load: dict[str, Positive] = field(default_factory=dict)
    load_seconds: Count = 0  # on the slower idle clock, unless `full_clock` is set
    tank: Count = 0  # how many loads one building can hold
    makes: Goods = field(default_factory=dict)
    wears: bool = False  # a load is a repair, which villagers never make by themselves
    full_clock: bool = False  # it runs on game time and not on the idle clock
    hearth: bool = False  # it burns its loads to keep the village warm
    load_ticks: Count = field(init=False, default=0)  # `load_seconds` in ticks

    def __post_init__(self) -> None:
        object.__setattr__(self, "load_ticks", self.load_seconds * IDLE_SECOND)
