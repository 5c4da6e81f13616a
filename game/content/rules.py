"""Models of the tuning constants in rules.toml and bell.toml, one class per section.

Seconds and days are game time. Rates, shares and factors are in permille. A soul is a villager, the
Maw is the monster that eats the wall, its bite is the HP that it eats in a day, and a breach is
when it breaks through the gate. The digger is the player's character. A dawn begins each game day.
The panel is the /status screen. A lot is a standard amount of goods, whose worth grows by the day.
"""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from game.content.effects import Effects
from game.content.omens import OmenRules
from game.content.progression import Requirement, Slot
from game.content.world import Lots
from game.units import DAY, WHOLE, Count, Goods, Permille, Positive

_Share = Annotated[int, Field(gt=0, le=WHOLE)]
_Span = Annotated[int, Field(gt=0, le=100 * DAY)]


@dataclass(frozen=True, kw_only=True, eq=False)
class TimeRules:
    idle_mult: Positive  # the speed of the idle clock (for rations and machines), against game time
    forecast_days: Positive  # the forecast runs to the digger's death, but no further than this
    near_days: Positive  # a death this close is near: a move that brings it closer asks first
    costly_seconds: Count  # but only if it brings the death closer by more than this
    journal_entries: Positive  # notable events kept in a save


@dataclass(frozen=True, kw_only=True, eq=False)
class ShiftRules:
    max_saved: Positive  # shifts (units of work by hand) that can be saved up
    regain_seconds: Positive  # the time to regain one shift
    work_seconds: Positive  # the work that one shift does
    weather_seconds: Positive  # the work by hand after which the weather may change
    surface_rocks: Count  # how many a run starts with; they never return


@dataclass(frozen=True, kw_only=True, eq=False)
class DiggingRules:
    queue_tiles: Positive  # the most tiles that the dig queue holds
    queue_seconds: Positive  # the most work that the dig queue holds
    tutorial_tiles: Positive  # the most tiles that may be dug before the clock starts
    sight: Positive  # how many steps from a dug tile are revealed
    yield_spread: Permille  # how far one tile's yield may differ from the mean
    rubble_rows: Positive  # rows at the top of the shaft that collapse in a breach
    rubble_seconds: Positive  # the time to clear one collapsed tile with bare hands


@dataclass(frozen=True, kw_only=True, eq=False)
class SupplyRules:
    meter: Positive  # the capacity of the digger's personal food, and of their water
    digger_drain: Positive  # thousandths of food, and of water, per day of the idle clock
    food_ration: Positive  # thousandths per soul per day of the idle clock
    water_ration: Positive  # thousandths per soul per day of the idle clock
    starter_meter: Positive  # the first digger's personal food, and their water
    starter_food: Count  # in store at the start, as is `starter_water`
    starter_water: Count


@dataclass(frozen=True, kw_only=True, eq=False)
class VillageRules:
    starter_souls: Positive
    base: Effects  # storage and housing before any building
    birth_share: Permille  # births at each dawn while the village thrives, per 1,000 souls
    leaving_share: Permille  # departures at each dawn while a hearth is cold, per 1,000 souls
    last_to_leave: Count  # this many souls stay, however cold it is
    plenty_days: Count  # days of rations that must be in store for the village to grow
    mourning_days: Count  # days without growth after a breach
    hunger_tiers: list[Permille]  # the share that dies in an idle day, by days without rations
    crew_share: Permille  # the share of the population that can work machines
    milestone_souls: Positive  # each multiple of this population earns a reward
    milestone_gives: Lots  # the reward for each milestone
    milestone_days: Count  # the nth reward is valued as on day n × this, whenever it is earned


@dataclass(frozen=True, kw_only=True, eq=False)
class ScaleRules:
    first_lot: Positive  # the worth of a lot on day 0, in thousandths of a gold
    daily_growth: Permille  # how much a lot's worth grows each day
    last_day: Count  # the day after which it stops growing


@dataclass(frozen=True, kw_only=True, eq=False)
class TaleRules:
    first_day: Count
    every_days: Positive  # days between scenes; an unanswered one expires when the next is due
    sequel_days: Count  # the shortest time from an answer to its follow-up scene


@dataclass(frozen=True, kw_only=True, eq=False)
class WorkshopRules:
    orders: Positive  # the most recipes in progress at once
    batches: Positive  # the most batches in one order


@dataclass(frozen=True, kw_only=True, eq=False)
class WallRules:
    gate_hp: Positive
    capacity: Positive  # blocks on one front, before the population is counted
    capacity_per_soul: Permille  # thousandths of a block
    labour_per_soul: Permille  # thousandths of a block that villagers raise at each dawn
    replaces_below: Permille  # on a full wall, a block replaces one below this share of its HP
    plain_materials: list[str]  # may be used for wall without the player naming them
    order_materials: list[str]  # what villagers build wall from, until the player chooses
    order_reserve: Count  # the default amount of each that they leave in store


@dataclass(frozen=True, kw_only=True, eq=False)
class MawRules:
    first_walk_seconds: Count  # the time until the Maw first reaches the wall
    first_bite: Positive  # HP eaten per day at the start
    daily_bite: Count  # HP added to the bite at each dawn
    daily_growth: Permille  # the share of the bite that is also added at each dawn
    west_share: Positive  # the share of the bite that also hits the second front, if there is one
    learning: Permille  # familiarity (extra eating speed) gained from a day on one material
    forgetting: Permille  # familiarity lost at each dawn with a material that it did not eat
    max_familiarity: Permille  # at 1,000 it eats twice as fast
    max_relief: _Share  # the most of its bite that effects can undo each day, with wall or by delay
    max_relief_bite: Positive  # free wall is a share of the bite only until the bite is this large
    critical_seconds: Positive  # the threat level is "critical" when a breach is closer than this
    danger_seconds: Positive  # it is "danger" when a breach is closer than this
    uneasy_seconds: Positive  # it is "uneasy" when a breach is closer than this
    surge_every_seconds: Positive  # the work by hand that provokes a surge (an extra bite)
    surge_seconds: Count  # a surge does this much eating at once
    retreat_seconds: list[Positive]  # its absence after each breach; one more breach ends the run


@dataclass(frozen=True, kw_only=True, eq=False)
class LineRules:
    grave_share: Permille  # the share of the goods that is buried with a dead digger
    recovered_share: Permille  # the share of the buried goods that an heir can dig up
    breach_leaves: Goods  # added to the grave after a breach
    breach_meter: Positive  # the heir's personal food and water after a breach
    grave_spacing: Positive  # columns between gravestones
    taught_days: Positive  # after a run this long, later runs do not announce the elder's goals
    top_runs: Positive  # rows kept in a player's TOP RUNS list
    starter_look: dict[Slot, str]  # the cosmetics that a first digger wears
    bared_slots: list[Slot]  # the cosmetic slots that a new run empties


@dataclass(frozen=True, kw_only=True, eq=False)
class HandingOnRules:
    min_days: Positive  # a digger must serve this long before retiring
    countdown_from_days: Positive  # after this much service the panel counts down to `full_days`
    full_days: Positive  # the service that earns a legacy (a lasting bonus) of full strength
    legacies_kept: Positive  # only this many of the strongest stay active


@dataclass(frozen=True, kw_only=True, eq=False)
class RefugeRules:
    # The share of a hall's price that is paid, for each of the deepest strata once it is reached.
    price_shares: Annotated[list[_Share], Field(min_length=1, max_length=6)]
    hall_souls: Positive  # the capacity of one hall
    first_hall_hp: Positive  # its price, in HP of wall blocks
    dearer: _Share  # how much more each hall costs than the last
    first_hall_days: Positive  # the time to cut it
    halls_per_day: Positive  # after each so many halls, a hall takes one day longer
    halls_at_once: Positive  # the most that can be under construction
    daily_share: _Share  # the share of the peak population that can go down at each dawn
    breach_toll: _Share  # the share of the souls in an unsealed refuge that a breach kills
    introduced_on_day: Count  # when the panel first mentions the refuge
    told_for_days: Count  # how long the panel highlights the refuge
    urged_from_day: Count  # the earliest day on which the panel urges the player to use it
    losing_days: Count  # it is urged once all blocks would last fewer days than this
    lead_days: Count  # a hall is suggested this long before it is needed


@dataclass(frozen=True, kw_only=True, eq=False)
class SkillRules:
    introduced_on_day: Count  # when the panel starts to offer perks
    node_xp: list[Positive]  # the total XP needed for each level
    foreign_nodes: Positive  # the level cap of every skill but the calling's own
    inherit_factor: Permille  # the share of XP that an heir keeps
    home_factor: Positive  # the calling's own skill gains XP this many times as fast
    tile_xp: Count  # per gold's worth of material dug; a tile gives at least 1
    block_xp: Count  # per gold's worth of material built into the wall
    forage_xp: Count  # per shift of gathering
    lodge_xp: Count  # at each dawn, per working machine that produces food
    craft_hour_xp: Count  # per hour of crafting
    build_xp: Count  # per building
    request_xp: Count  # per scene of a tale answered
    birth_xp: Count  # per soul above the previous peak population


@dataclass(frozen=True, kw_only=True, eq=False)
class FeatRules:
    first_day: Count  # when the first use is earned
    every_days: Positive  # days until each further use is earned
    max_saved: Positive  # uses that can be saved up
    urged_seconds: Count  # Work uses the feat this long before a use would be lost
    xp: Count  # earned by each use


@dataclass(frozen=True, kw_only=True, eq=False)
class HollowRules:
    needs: list[Requirement]
    chambers: Positive  # the most that one trip can enter
    chamber_seconds: Positive  # the time that passes in the village for each chamber entered
    introduced_on_day: Count  # when the panel first mentions it
    sealed_seconds: Positive  # how long the cave is closed after a trip
    loot_increase: Permille  # extra loot for each chamber already passed


@dataclass(frozen=True, kw_only=True, eq=False)
class RitualRules:
    needs: list[Requirement]
    cost: Goods  # the first ritual's cost; the nth costs n times this
    effects: Effects  # what each ritual adds, for the rest of the run
    toll_days: Positive  # villagers die for this many days after a ritual
    toll_share: Permille  # the share of the population that dies on each of those days
    dose: str  # the id of the medicine; one unit saves one soul
    curable_share: Permille  # the share of deaths from a ritual or rot that medicine can prevent


@dataclass(frozen=True, kw_only=True, eq=False)
class WorkRules:
    brace_offered_seconds: Positive  # with the death this close, Brace is offered beside Work
    brace_first_seconds: Positive  # with the death this close, Brace is first if it lasts longer
    asks_within_seconds: Positive  # Work or Brace asks about a cost only if it leaves under this
    visit_seconds: Positive  # the expected time until the player's next visit
    near_seconds: Positive  # a store that will be empty this soon is refilled first
    supply_seconds: Positive  # a store that will be empty this soon needs another source
    brace_seconds: Positive  # Brace provides food and water for this long
    short_queue_seconds: Positive  # a dig queue that ends sooner than this is refilled
    min_supplies: Count  # the food, and the water, that a feat or an offering must leave
    worn_pick_tiles: Count  # a pick with fewer tiles left needs a spare
    fuel_days: Count  # days of fuel to keep in store for hearths and lodges
    dawns_stocked: Count  # dawns of other machines' loads, and of daily prices, to keep in store
    spare_beds: Count  # more housing is wanted when no more than this is free
    projects: Positive  # further buildings that are saved up for at once
    spare_loads: Positive  # another machine is built only with this many loads of its fuel spare
    seams: Positive  # materials that one queue digs for, once the shaft can go no deeper
    seams_while_descending: Positive  # the same until then
    detour: Positive  # tiles dug in all for each 1,000 tiles of a sought material
    thin_wall_seconds: Positive  # with a breach this close, ingredients of wall come before depth
    failing_wall_seconds: Positive  # with a breach this close, metal and ingredients are raised too
    batches_stocked: Positive  # batches' worth of each ingredient of wall to dig for
    inputs_stocked: Count  # blocks that are kept out of the wall if better ones are made from them
    min_batches: Positive  # the smallest order of blocks that is worth placing
    min_blocks: Positive  # the fewest blocks that are worth raising


@dataclass(frozen=True, kw_only=True, eq=False)
class SeasonRules:
    omens: Positive  # how many of a player's best omen scores count, each omen once
    hold_adds: Permille  # the largest bonus on their sum, for defending the server's Hold
    race_days: Annotated[list[Positive], Field(min_length=1, max_length=25)]  # the checkpoints


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    time: TimeRules
    shifts: ShiftRules
    digging: DiggingRules
    supplies: SupplyRules
    village: VillageRules
    scale: ScaleRules  # the worth of a lot
    tales: TaleRules  # scenes in which a villager asks the player to choose
    workshop: WorkshopRules
    walls: WallRules
    maw: MawRules
    omens: OmenRules
    line: LineRules  # deaths and heirs
    handing_on: HandingOnRules  # retiring a living digger
    refuge: RefugeRules  # halls below the mine, where villagers can outlive the run
    skills: SkillRules
    feats: FeatRules  # the special action of each calling (character class)
    hollow: HollowRules  # Black Hollow, a cave that is explored for loot
    ritual: RitualRules  # adds rare ore and a lasting bonus, at a cost in lives
    work: WorkRules  # how Work and Brace do the chores
    seasons: SeasonRules  # monthly rankings, and races between runs on the same map


@dataclass(frozen=True, kw_only=True, eq=False)
class BellRules:
    """bell.toml. Before a death, a bell asks the server for help. Each answer delays the run."""

    lead_seconds: _Span  # it rings this long before the forecast death
    quiet_seconds: _Span  # the shortest time from the player's last command to a ring
    cooldown_seconds: _Span  # the shortest time between two rings
    max_answers: Annotated[int, Field(gt=0, le=10)]
    delay_seconds: _Span  # how long each answer delays the run's clock
    offered_day: Count  # when the player is first asked whether to enable the bell
