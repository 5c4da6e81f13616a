"""`Modifiers`: the total of all active effects. The rules read this, and never a perk or relic."""

from dataclasses import dataclass, field, fields

from game.content.effects import Amount, Deal, Switch
from game.units import WHOLE


@dataclass(slots=True)
class Modifiers:
    """Fields that start at `WHOLE` (100%) are in permille. Those that start at zero are amounts."""

    dig_speed: int = WHOLE
    dig_yield: int = WHOLE
    pick_life: int = WHOLE  # the durability of new pickaxes
    shift_work: int = WHOLE  # digging done in one shift
    gathering: int = WHOLE  # goods gathered in one shift
    wall_hp: int = WHOLE  # the HP of newly built wall
    wall_capacity: int = WHOLE
    wall_labour: int = WHOLE  # wall that villagers raise by themselves
    familiarity: int = WHOLE  # how fast the Maw, the monster at the wall, learns to eat a material
    maw_growth: int = WHOLE  # how fast its bite grows
    supply_output: int = WHOLE  # food and water from machines
    machine_output: int = WHOLE  # materials from machines
    craft_speed: int = WHOLE
    build_cost: int = WHOLE
    digger_drain: int = WHOLE  # the food and water that the player's character consumes
    rations: int = WHOLE  # the food and water that villagers consume
    births: int = WHOLE
    hollow_risk: int = WHOLE  # the chance of losing the loot on an expedition into a cave

    silo_capacity: int = 0  # food
    tower_capacity: int = 0  # water
    well_capacity: int = 0
    well_trickle: int = 0  # water gained per game day
    housing: int = 0  # how many villagers can be housed

    # The rest mirror `Effects`. The dicts hold permille factors by id, and a missing id is 100%.
    bite: int = WHOLE
    toughness: dict[str, int] = field(default_factory=dict)
    yields: dict[str, int] = field(default_factory=dict)
    forage: dict[str, int] = field(default_factory=dict)
    batches: dict[str, int] = field(default_factory=dict)
    pace: dict[str, int] = field(default_factory=dict)
    output: dict[str, int] = field(default_factory=dict)
    switches: set[Switch] = field(default_factory=set)
    rot: list[Amount] = field(default_factory=list)
    at_dawn: list[tuple[Deal, int]] = field(default_factory=list)  # (deal, permille strength)

    is_relief_capped: bool = False  # whether `maw.max_relief` weakens some deals of `at_dawn`


# The names of the fields that effects add to, and of those among them that are in permille.
STATS = frozenset(stat.name for stat in fields(Modifiers) if type(stat.default) is int) - {"bite"}
RATES = frozenset(stat.name for stat in fields(Modifiers) if stat.default == WHOLE) & STATS
