"""The parts of a summary that are read from the present, and so never depend on how it was cut."""

from game.core import Game
from game.durations import spell
from game.state.sections import Threat
from game.state.summary import Summary
from game.systems.siege import maw


def check_warnings(game: Game, summary: Summary) -> None:
    """Write the warnings and the time away of a summary that ends now."""
    words, run, clock = game.content.words.warnings, game.run, game.save.clock
    summary.elapsed_display = spell(summary.elapsed_seconds // clock.pace)
    warnings = summary.warnings = []
    # Time stops at a death, so a dead digger's summary that holds any time ends with it.
    if run.is_dead and summary.elapsed_seconds:
        warnings.append(getattr(words, run.cause_of_death).format(name=run.villager_name))
    for wording, count in (
        (words.hunger, summary.villagers_lost_hunger),
        (words.black_rot, summary.villagers_lost_black_rot),
        (words.ritual, summary.villagers_lost_ritual),
    ):
        if count:
            warnings.append(wording.format(count=count))
    for key, machine in game.save.machines.items():
        ago = clock.seconds - machine.dry_at
        if not machine.charge and machine.on and machine.dry_at and ago < summary.elapsed_seconds:
            building = game.content.buildings[key]
            wording = words.wore_out if building.wears else words.ran_dry
            warnings.append(wording.format(name=building.name, ago=spell(ago // clock.pace or 1)))
    if maw.worst_threat(game) is Threat.CRITICAL and not run.is_dead:
        warnings.append(words.gates)
