"""What a digger leaves by handing on: `run.legacies`."""

from game.core import Game
from game.state.events import Happened
from game.state.run import LeftLegacy
from game.units import WHOLE


def days_served(game: Game) -> int:
    lineage = game.save.lineage
    return max(0, game.run.days_survived - (lineage[-1].days if lineage else 0))


def earned(game: Game) -> LeftLegacy:
    """What the present digger would leave today. Skill decides where no work was counted."""
    run, full = game.run, game.rules.handing_on.full_days
    most = max(game.content.legacies, key=lambda k: (run.work.get(k, 0), run.skills.get(k, 0)))
    strength = WHOLE * min(days_served(game), full) // full
    return LeftLegacy(most, run.generation, run.digger_name, strength)


def left_out(game: Game, new: LeftLegacy) -> LeftLegacy | None:
    """The one that the line would have no room for: the weakest, and of equals the oldest."""
    held = game.run.legacies
    if len(held) < game.rules.handing_on.legacies_kept:
        return None
    return min([*held, new], key=lambda legacy: (legacy.strength, legacy.gen))


def keep(game: Game, new: LeftLegacy) -> None:
    lost = left_out(game, new)
    game.run.legacies = [legacy for legacy in (*game.run.legacies, new) if legacy is not lost]
    game.emit(Happened.LEGACY_LEFT, new.id, new.gen)
    game.refresh_modifiers()
