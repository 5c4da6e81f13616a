"""One player's run: the whole document that is stored."""

from dataclasses import dataclass, field

from game.state.events import Event
from game.state.ids import BuildingId, Materials, PickId, RecipeId
from game.state.omens import Omens
from game.state.refuge import Refuge
from game.state.relics import Relics
from game.state.remainders import Remainders
from game.state.run import Ancestor, Gravestone, Run
from game.state.sections import (
    Clock,
    Council,
    Forecast,
    Guide,
    Hands,
    HeldCondition,
    Hollow,
    Machine,
    Maw,
    Order,
    Seeds,
    StandingOrders,
    Survival,
    Tasks,
    Training,
    Village,
    World,
)
from game.state.summary import Summary
from game.units import Count, Positive


@dataclass(slots=True, kw_only=True)
class Save:
    """A section added from here on takes a default, so that older saves open without complaint."""

    seeds: Seeds
    run: Run
    clock: Clock
    rules_version: str
    appearance_seed: Count
    inventory: Materials
    picks: dict[PickId, Positive]  # tiles left in all the picks of each kind
    hands: Hands
    survival: Survival
    village: Village
    council: Council
    machines: dict[BuildingId, Machine]
    crafts_underway: dict[RecipeId, Order]
    maw: Maw
    standing_orders: StandingOrders
    training: Training
    guide: Guide
    hollow: Hollow
    lineage: list[Ancestor]
    gravestones: list[Gravestone]
    world: World
    tasks: Tasks
    journal: list[Event]
    ledger: Summary = field(default_factory=Summary)  # since the last absence began, seen or not
    summary: Summary  # not yet shown to the player
    forecast: Forecast
    omens: Omens = field(default_factory=Omens)
    refuge: Refuge = field(default_factory=Refuge)
    relics: Relics = field(default_factory=Relics)
    conditions: list[HeldCondition] = field(default_factory=list)
    remainders: Remainders = field(default_factory=Remainders)

    def settle_pause(self, *, asked: bool = False) -> None:
        """The one writer of `is_paused`: the player asks for a pause, or the run imposes it."""
        self.clock.is_paused = asked or self.run.is_dead or self.hollow.expedition is not None


@dataclass(frozen=True, slots=True)
class RunSeeds:
    """All that a new run needs from outside the game."""

    terrain: int
    luck: int = field(repr=False)
    uuid: str
    timestamp: int
    pace: int
