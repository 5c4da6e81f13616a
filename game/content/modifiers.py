"""What the effects in force come to. The rules read these, and never an effect's source."""

from dataclasses import dataclass, field, fields

from game.content.effects import Amount, Deal, Effects, Switch
from game.units import WHOLE


@dataclass(slots=True)
class Modifiers:
    """Effects add up. Rates are in permille; the fields that start at zero are plain amounts."""

    dig_speed: int = WHOLE
    dig_yield: int = WHOLE
    pick_life: int = WHOLE
    shift_work: int = WHOLE
    gathering: int = WHOLE
    wall_hp: int = WHOLE
    wall_room: int = WHOLE
    wall_labour: int = WHOLE
    familiarity: int = WHOLE
    maw_growth: int = WHOLE
    supply_output: int = WHOLE
    machine_output: int = WHOLE
    craft_speed: int = WHOLE
    build_cost: int = WHOLE
    digger_drain: int = WHOLE
    rations: int = WHOLE
    births: int = WHOLE
    hollow_risk: int = WHOLE

    silo_room: int = 0
    tower_room: int = 0
    well_room: int = 0
    well_trickle: int = 0
    housing: int = 0

    # The rest are as in `Effects`, by single ids. One that is absent is at 100%.
    bite: int = WHOLE
    toughness: dict[str, int] = field(default_factory=dict)
    yields: dict[str, int] = field(default_factory=dict)
    forage: dict[str, int] = field(default_factory=dict)
    batches: dict[str, int] = field(default_factory=dict)
    pace: dict[str, int] = field(default_factory=dict)
    output: dict[str, int] = field(default_factory=dict)
    switches: set[Switch] = field(default_factory=set)
    rot: list[Amount] = field(default_factory=list)
    at_dawn: list[tuple[Deal, int]] = field(default_factory=list)  # each with its strength


STATS = frozenset(stat.name for stat in fields(Modifiers)) - {part.name for part in fields(Effects)}
RATES = frozenset(stat.name for stat in fields(Modifiers) if stat.default == WHOLE) & STATS
