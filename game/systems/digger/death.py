"""A digger's death: recording it, and deciding whether an heir follows or how the line ends.

A line is the succession of diggers in one run. A breach is the Maw (the monster) breaking the gate.
The refuge is an underground shelter for villagers. Sealing it saves them, and ends the line.
"""

from game.content.effects import Switch
from game.content.story import EMPTIED, SCATTERED, SEALED
from game.core import Game
from game.state.events import EventKind
from game.state.run import Cause, DeathLook
from game.state.save import NoHeir
from game.systems.digger import records
from game.systems.mine import rooms
from game.systems.refuge import door
from game.systems.siege import maw


def on_player_died(game: Game, cause: Cause) -> None:
    """End a digger's time, once. Their outfit is saved now, before an heir can change it."""
    run = game.run
    if run.is_dead:
        return
    run.is_dead, run.cause_of_death = True, cause
    # Hunger can kill in the very second that the gate gives way, and that is still a breach.
    is_breached = cause is Cause.MAW_BREACH or maw.any_front_breached(game)
    run.has_scattered = is_breached and not maw.breaches_to_spare(game)  # The villagers flee.
    run.death_look = DeathLook(dict(run.cosmetics_loadout), run.calling)
    door.on_digger_death(game, cause)
    if line_has_ended(game):
        set_ending(game)
    records.flush_lifetime_stats(game)
    records.save_score(game, cause)
    game.save.update_pause()
    game.emit(EventKind.DIED, cause, run.generation)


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
    # The save does not count the breach that killed this digger until an heir takes over.
    uncounted = int(game.run.is_dead and maw.any_front_breached(game))
    return maw.breaches_to_spare(game) <= uncounted


def line_has_ended(game: Game) -> bool:
    return game.run.is_dead and not has_heir(game)


def line_is_at_stake(game: Game) -> bool:
    """Whether a new run would discard a line that could still go on, or still choose its ending."""
    has_begun = bool(game.run.blocks_mined) or not game.run.tutorial_clock_frozen
    return has_begun and (not line_has_ended(game) or bool(ending_choices(game)))


def set_ending(game: Game) -> None:
    run, refuge = game.run, game.save.refuge
    run.souls_saved = refuge.souls
    if refuge.is_sealed:
        run.ending = SEALED
        rooms.leave_heirloom(game)  # One relic passes to the player's next run.
    else:
        run.ending = SCATTERED if game.save.village.population else EMPTIED


def ending_choices(game: Game) -> list[str]:
    """Return the endings to choose from: none unless sealed in with every story room opened."""
    is_open = game.run.ending == SEALED and rooms.all_opened(game)
    return [key for key, ending in game.content.endings.items() if is_open and ending.choice]
