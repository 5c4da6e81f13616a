"""Everything that a skill, perk, look, building or challenge can change."""

from dataclasses import dataclass, fields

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


STATS = frozenset(stat.name for stat in fields(Modifiers))
RATES = frozenset(stat.name for stat in fields(Modifiers) if stat.default == WHOLE)
