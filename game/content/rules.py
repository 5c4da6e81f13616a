"""The figures of rules.toml, which explains each. Times are game time."""

from typing import Annotated

from pydantic import Field

from game.content.effects import Effects
from game.content.entry import entry
from game.content.heirs import HandingOn
from game.content.line import Requirement, Slot
from game.content.omens import OmenRules
from game.content.refuge import RefugeRules
from game.content.world import Lots
from game.units import Count, Goods, Permille, Positive


@entry
class Time:
    idle_mult: Positive
    forecast_days: Positive
    journal_entries: Positive


@entry
class Shifts:
    most: Positive
    regain_seconds: Positive
    work_seconds: Positive
    weather_seconds: Positive
    surface_rocks: Count


@entry
class Digging:
    queue_tiles: Positive
    queue_seconds: Positive
    tutorial_tiles: Positive
    sight: Positive
    yield_spread: Permille
    rubble_rows: Positive
    rubble_seconds: Positive


@entry
class Supplies:
    meter: Positive
    digger_drain: Positive
    food_ration: Positive
    water_ration: Positive
    starter_meter: Positive
    starter_food: Count
    starter_water: Count


@entry
class Village:
    starter_souls: Positive
    base: Effects
    birth_share: Permille
    leaving_share: Permille
    last_to_leave: Count
    plenty_days: Count
    mourning_days: Count
    hunger_tiers: list[Permille]
    crew_share: Permille
    milestone_souls: Positive
    milestone_gives: Lots
    milestone_days: Count


@entry
class Scale:
    first_lot: Positive
    daily_growth: Permille
    last_day: Count


@entry
class Tales:
    first_day: Count
    every_days: Positive
    sequel_days: Count


@entry
class Scout:
    first_day: Count
    every_days: Positive
    stays_days: Positive
    offers: Positive
    staple: str
    wares: list[str]
    strata: Positive
    lot: Positive
    pays: Positive
    asks: Positive


@entry
class Workshop:
    orders: Positive
    batches: Positive


@entry
class Walls:
    gate_hp: Positive
    room: Positive
    room_per_soul: Permille
    labour_per_soul: Permille
    replaces_below: Permille
    plain_materials: list[str]
    order_materials: list[str]
    order_reserve: Count


@entry
class Maw:
    first_walk_seconds: Count
    first_bite: Positive
    daily_bite: Count
    daily_growth: Permille
    west_share: Positive
    learning: Permille
    forgetting: Permille
    most_familiar: Permille
    critical_seconds: Positive
    danger_seconds: Positive
    uneasy_seconds: Positive
    surge_every_seconds: Positive
    surge_seconds: Count
    retreat_seconds: list[Positive]


@entry
class Line:
    grave_share: Permille
    recovered_share: Permille
    breach_leaves: Goods
    breach_meter: Positive
    grave_spacing: Positive
    top_runs: Positive
    starter_look: dict[Slot, str]
    bared_slots: list[Slot]


@entry
class Skills:
    told_of_day: Count
    node_xp: list[Positive]
    foreign_nodes: Positive
    inherit_factor: Permille
    home_factor: Positive
    tile_xp: Count
    block_xp: Count
    forage_xp: Count
    lodge_xp: Count
    craft_hour_xp: Count
    build_xp: Count
    request_xp: Count
    birth_xp: Count


@entry
class Feats:
    first_day: Count
    every_days: Positive
    most_held: Positive
    urged_seconds: Count
    xp: Count


@entry
class Hollow:
    needs: list[Requirement]
    chambers: Positive
    chamber_seconds: Positive
    told_of_day: Count
    sealed_seconds: Positive
    richer: Permille


@entry
class Ritual:
    needs: list[Requirement]
    cost: Goods
    toll_days: Positive
    toll_share: Permille
    dose: str
    curable_share: Permille


@entry
class Advice:
    wary_seconds: Positive
    peril_seconds: Positive
    visit_seconds: Positive
    near_seconds: Positive
    good_wall_seconds: Count
    short_queue_seconds: Positive
    least_gain_seconds: Count
    costly_seconds: Count
    nearly_as_good: Positive
    least_batches: Positive
    worn_pick_tiles: Count
    fuel_days: Count
    spare_beds: Count
    detour: Positive


@entry
class SeasonRules:
    trials: Positive
    hold_adds: Permille
    race_days: Annotated[list[Positive], Field(min_length=1, max_length=25)]


@entry
class Rules:
    time: Time
    shifts: Shifts
    digging: Digging
    supplies: Supplies
    village: Village
    scale: Scale
    tales: Tales
    scout: Scout
    workshop: Workshop
    walls: Walls
    maw: Maw
    omens: OmenRules
    line: Line
    handing_on: HandingOn
    refuge: RefugeRules
    skills: Skills
    feats: Feats
    hollow: Hollow
    ritual: Ritual
    advice: Advice
    seasons: SeasonRules


@entry
class Warnings:
    gates: str
    hunger: str
    black_rot: str
    ritual: str
    ran_dry: str
    wore_out: str
    starvation_away: str
    dehydration_away: str
    starvation_dehydration_away: str
    maw_breach: str


@entry
class Words:
    stats: dict[str, str]
    switches: dict[str, str]
    groups: dict[str, str]
    warnings: Warnings
