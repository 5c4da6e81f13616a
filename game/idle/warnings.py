"""Writes the warnings in the summary of an absence, such as deaths and machines that stopped.

They depend only on the totals and the present state, not on the steps in which time was simulated.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from game.content import table_index
from game.core import Game
from game.durations import duration_text
from game.state.run import Cause
from game.state.siege import Threat
from game.state.summary import Summary
from game.systems.siege import maw


class WarningKind(StrEnum):
    """Each value is the key of a warning's text, except `DEATH`, whose key is its cause."""

    DEATH = auto()
    HUNGER = auto()  # Villagers died of hunger or thirst.
    BLACK_ROT = auto()  # Villagers died of a disease.
    RITUAL = auto()  # Villagers died as the price of a ritual.
    RAN_DRY = auto()  # A machine ran out of fuel.
    WORE_OUT = auto()  # A machine stopped for want of repair.
    GATES = auto()  # The monster is about to break through the gate.


@dataclass(frozen=True, slots=True)
class SummaryWarning:
    kind: WarningKind
    name: str = ""  # of the digger, the building or the source of the disease
    count: int = 0  # villagers lost, or game seconds since a machine stopped


def check_warnings(game: Game, summary: Summary) -> None:
    """Set `warnings` and `elapsed_display` on a summary that ends now."""
    summary.elapsed_display = duration_text(summary.elapsed_seconds // game.save.clock.pace)
    summary.warnings = [warning_text(game, warning) for warning in find_warnings(game, summary)]


def find_warnings(game: Game, summary: Summary) -> Iterator[SummaryWarning]:
    run = game.run
    # Time stops at a death, so if any time passed, the death happened in this summary.
    if run.is_dead and summary.elapsed_seconds and run.cause_of_death is not Cause.SEALED:
        yield SummaryWarning(WarningKind.DEATH, run.villager_name)  # This is the digger's name.
    if summary.villagers_lost_hunger:
        yield SummaryWarning(WarningKind.HUNGER, count=summary.villagers_lost_hunger)
    for origin, deaths in sorted(summary.rot_deaths.items()):
        name = table_index.origin_name(game.content, origin) or "rot"
        yield SummaryWarning(WarningKind.BLACK_ROT, name[0].upper() + name[1:], deaths)
    if summary.villagers_lost_ritual:
        yield SummaryWarning(WarningKind.RITUAL, count=summary.villagers_lost_ritual)
    for key, machine in game.save.machines.items():
        ago = game.save.clock.seconds - machine.dry_at
        if not machine.charge and machine.on and machine.dry_at and ago < summary.elapsed_seconds:
            building = game.content.buildings[key]
            kind = WarningKind.WORE_OUT if building.wears else WarningKind.RAN_DRY
            yield SummaryWarning(kind, building.name, ago)
    if maw.worst_threat(game) is Threat.CRITICAL and not run.is_dead:
        yield SummaryWarning(WarningKind.GATES)


def warning_text(game: Game, warning: SummaryWarning) -> str:
    key = game.run.cause_of_death if warning.kind is WarningKind.DEATH else warning.kind
    wording: str = getattr(game.content.words.warnings, key)
    ago = duration_text(warning.count // game.save.clock.pace or 1)
    return wording.format(name=warning.name, count=warning.count, ago=ago)
