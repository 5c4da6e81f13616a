"""The moment that a digger falls."""

from game.content.effects import Switch
from game.core import Game
from game.state.events import Happened
from game.state.run import Cause, DeathLook
from game.state.sections import NoHeir
from game.systems.digger import records
from game.systems.refuge import door, epilogue
from game.systems.siege import maw


def on_player_died(game: Game, cause: Cause) -> None:
    """The first cause wins. The look is taken now, before the heir can change the calling."""
    run = game.run
    if run.is_dead:
        return
    run.is_dead, run.cause_of_death = True, cause
    # Hunger can kill in the very second that the gate gives way, and that is still a breach.
    is_breached = cause is Cause.MAW_BREACH or maw.any_front_breached(game)
    run.has_scattered = is_breached and not maw.breaches_to_spare(game)
    run.death_look = DeathLook(dict(run.cosmetics_loadout), run.calling)
    door.meet_a_fall(game, cause)
    if line_has_ended(game):
        epilogue.write(game)
    records.flush_lifetime_stats(game)
    records.save_score(game, cause)
    game.save.settle_pause()
    game.emit(Happened.DIED, cause, run.generation)


def why_no_heir(game: Game) -> NoHeir | None:
    if game.save.refuge.is_sealed:
        return NoHeir.SEALED
    if Switch.NO_HEIRS in game.mods.switches:
        return NoHeir.NOT_ALLOWED
    if game.run.has_scattered:
        return NoHeir.SCATTERED
    return None if game.save.village.population else NoHeir.NOBODY_LEFT


def has_heir(game: Game) -> bool:
    return why_no_heir(game) is None


def next_breach_is_last(game: Game) -> bool:
    """The breach that killed a digger is not counted in the save until the heir is sent."""
    uncounted = int(game.run.is_dead and maw.any_front_breached(game))
    return maw.breaches_to_spare(game) <= uncounted


def line_has_ended(game: Game) -> bool:
    return game.run.is_dead and not has_heir(game)


def line_is_at_stake(game: Game) -> bool:
    """Whether a new run would end a line that has begun and could go on, or choose its end."""
    has_begun = bool(game.run.blocks_mined) or not game.run.tutorial_clock_frozen
    return has_begun and (not line_has_ended(game) or bool(epilogue.choices(game)))
