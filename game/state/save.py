"""`Save`, the stored document of one player's run, and the sections that concern the whole run.

Times are in game seconds, and a field that ends in `_at` is a value of `Clock.seconds`. A missing
field with no default counts as damage, and is reset to a new run's value. The digger is the
player's character, replaced by an heir on dying or retiring. A dawn begins a game day.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from game.state.digger import Guide, Hands, Hollow, Relics, Tasks, Training, World
from game.state.events import Event
from game.state.ids import BuildingId, MaterialId, Materials, PickId, RecipeId, ids
from game.state.notes import Note
from game.state.run import Ancestor, Cause, Gravestone, Run
from game.state.siege import Maw, Omens, StandingOrders
from game.state.summary import Summary
from game.state.village import Council, CraftOrder, Machine, Refuge, Survival, Village
from game.units import DAY, UNIT, WHOLE, Count, Positive

# In `UNIT` sub-units, and negative after a lucky tile has overpaid. The bounds only catch damage.
Remainder = Annotated[int, Field(gt=-100 * UNIT, lt=100 * UNIT)]


@dataclass(slots=True)
class Seeds:
    terrain: Annotated[int, Field(ge=0, lt=2**30)]  # decides the map; players can share it
    luck: int = field(repr=False)  # decides private random draws; never shown or exported


@dataclass(slots=True)
class Clock:
    pace: Annotated[int, Field(ge=1, le=100_000)]  # game seconds per real second
    seconds: Count = 0  # total time simulated
    day_seconds: Annotated[int, Field(ge=0, le=DAY)] = 0  # time since dawn; at `DAY` a dawn is due
    is_paused: bool = False


@dataclass(slots=True)
class ActiveCondition:
    """A named set of effects that is active from the dawn of one day to the dawn of another."""

    id: Annotated[str, ids("conditions")]
    from_day: Count
    until_day: Count  # zero if it never ends
    strength: Annotated[int, Field(ge=0, le=100 * WHOLE)]  # permille of the table's effects


@dataclass(slots=True)
class Remainders:
    """Fractions of a unit that were earned and not yet paid, kept separately for each source."""

    dug: dict[MaterialId, Remainder] = field(default_factory=dict)
    crafted: dict[RecipeId, Remainder] = field(default_factory=dict)
    gathered: dict[str, Remainder] = field(default_factory=dict)  # by id in forage.toml
    given: dict[str, Remainder] = field(default_factory=dict)  # goods that effects give at dawn
    walled: dict[MaterialId, Remainder] = field(default_factory=dict)  # wall HP given at dawn


class NoHeir(StrEnum):
    """Why no heir can take over after the digger's death, which then ends the run."""

    SEALED = auto()  # the refuge's door is sealed
    NOT_ALLOWED = auto()  # an effect, such as a challenge, forbids heirs
    SCATTERED = auto()  # the villagers fled after one breach too many
    NOBODY_LEFT = auto()


@dataclass(slots=True)
class Forecast:
    """What will happen if the player does nothing more. None means not before `horizon`."""

    made_at: Count = 0
    horizon: Count = 0  # the moment up to which the run was simulated
    death_at: Count | None = None
    cause: Cause | None = None  # of that death
    queue_empty_at: Count | None = None
    food_out_at: Count | None = None
    water_out_at: Count | None = None
    walls_down_at: Count | None = None
    tank_dry_at: Count | None = None  # when the first machine runs out of fuel
    tank_dry: BuildingId = ""  # which machine that is
    souls_below: Count = 0  # villagers in the refuge, after the death or at the horizon
    no_heir: NoHeir | None = None  # set if the death would end the run


@dataclass(slots=True, kw_only=True)
class Save:
    """One run, as it is stored. A new field needs a default and an entry in upgrades.py."""

    seeds: Seeds
    run: Run
    clock: Clock
    rules_version: str  # `Content.version` when the run was last simulated
    appearance_seed: Count  # decides how the village and the diggers are drawn
    inventory: Materials
    picks: dict[PickId, Positive]  # by kind of pickaxe, the tiles that those held can still dig
    hands: Hands  # the digger's energy for work by hand, and its timers
    survival: Survival  # food and water
    village: Village
    council: Council  # progress with goals and story scenes
    machines: dict[BuildingId, Machine]
    crafts_underway: dict[RecipeId, CraftOrder]
    maw: Maw  # the besieging monster, and the walls
    standing_orders: StandingOrders  # automatic wall building
    training: Training  # skill levels and perks
    guide: Guide  # the tutorial
    hollow: Hollow  # expeditions into a cave
    lineage: list[Ancestor]  # the earlier diggers of this run, oldest first
    gravestones: list[Gravestone]  # goods buried with earlier diggers, and not yet recovered
    world: World  # the mine
    tasks: Tasks  # the queue of tiles to dig
    journal: list[Event]  # the current digger's latest notable events
    ledger: Summary = field(
        default_factory=Summary
    )  # as `summary`, but kept until the next absence
    summary: Summary  # what has happened that the player has not yet been shown
    forecast: Forecast
    omens: Omens = field(default_factory=Omens)  # timed events
    refuge: Refuge = field(default_factory=Refuge)  # an underground shelter for villagers
    relics: Relics = field(default_factory=Relics)  # permanent modifiers found in the mine
    conditions: list[ActiveCondition] = field(default_factory=list)
    remainders: Remainders = field(default_factory=Remainders)
    notes: list[Note] = field(default_factory=list)  # what an update changed, until it is news

    def update_pause(self, *, by_player: bool = False) -> None:
        """Pause if `by_player`, dead or on an expedition, or resume. Set `is_paused` only here."""
        self.clock.is_paused = by_player or self.run.is_dead or self.hollow.expedition is not None


@dataclass(frozen=True, slots=True)
class NewRunInputs:
    """The random values and settings that the caller supplies to start a run."""

    terrain: int
    luck: int = field(repr=False)
    uuid: str
    timestamp: int  # Unix time
    pace: int  # game seconds per real second
