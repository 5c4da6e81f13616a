"""The parts of a summary that are read from the present, and so never depend on how it was cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from game.content import census
from game.core import Game
from game.durations import spell
from game.state.run import Cause
from game.state.sections import Threat
from game.state.summary import Summary
from game.systems.siege import maw


class Trouble(StrEnum):
    """But for a death, which goes by its cause, each is a key of the warnings' wording."""

    DEATH = auto()
    HUNGER = auto()
    BLACK_ROT = auto()
    RITUAL = auto()
    RAN_DRY = auto()
    WORE_OUT = auto()
    GATES = auto()


@dataclass(frozen=True, slots=True)
class Warned:
    trouble: Trouble
    name: str = ""  # of the digger, the building or the cause of the rot
    count: int = 0  # souls lost, or game seconds since a machine stopped


def check_warnings(game: Game, summary: Summary) -> None:
    """Write the warnings and the time away of a summary that ends now."""
    summary.elapsed_display = spell(summary.elapsed_seconds // game.save.clock.pace)
    summary.warnings = [worded(game, warned) for warned in troubles(game, summary)]


def troubles(game: Game, summary: Summary) -> Iterator[Warned]:
    run = game.run
    # Time stops at a death, so a dead digger's summary that holds any time ends with it.
    if run.is_dead and summary.elapsed_seconds and run.cause_of_death is not Cause.SEALED:
        yield Warned(Trouble.DEATH, run.villager_name)
    if summary.villagers_lost_hunger:
        yield Warned(Trouble.HUNGER, count=summary.villagers_lost_hunger)
    for origin in sorted(summary.rot_deaths):
        name = census.origin_name(game.content, origin) or "rot"
        yield Warned(Trouble.BLACK_ROT, name[0].upper() + name[1:], summary.rot_deaths[origin])
    if summary.villagers_lost_ritual:
        yield Warned(Trouble.RITUAL, count=summary.villagers_lost_ritual)
    for key, machine in game.save.machines.items():
        ago = game.save.clock.seconds - machine.dry_at
        if not machine.charge and machine.on and machine.dry_at and ago < summary.elapsed_seconds:
            building = game.content.buildings[key]
            yield Warned(
                Trouble.WORE_OUT if building.wears else Trouble.RAN_DRY, building.name, ago
            )
    if maw.worst_threat(game) is Threat.CRITICAL and not run.is_dead:
        yield Warned(Trouble.GATES)


def worded(game: Game, warned: Warned) -> str:
    key = game.run.cause_of_death if warned.trouble is Trouble.DEATH else warned.trouble
    wording: str = getattr(game.content.words.warnings, key)
    ago = spell(warned.count // game.save.clock.pace or 1)
    return wording.format(name=warned.name, count=warned.count, ago=ago)
