"""Succession: the villager who will become the next digger, and the last one's legacy to them.

A legacy is a lasting bonus that a digger leaves by retiring. There is one for each skill, and its
strength grows with the days served.
"""

from dataclasses import dataclass

from game.content import Content
from game.core import Game
from game.seeded_random import draw, shuffled
from game.state.events import EventKind
from game.state.run import LeftLegacy
from game.units import WHOLE


@dataclass(frozen=True, slots=True)
class Heir:
    name: str
    relation: str  # to the present digger, such as "niece"


def digger_name(content: Content, luck: int, generation: int) -> str:
    """Pick a name from a list shuffled by the seed `luck`."""
    names = sorted(content.names.diggers, key=lambda name: draw(luck, f"name:{name}", 2**32))
    return names[(generation - 1) % len(names)]


def heir(game: Game) -> Heir:
    """Return the next digger. They are drawn by generation, so waiting does not change them."""
    content, luck, generation = game.content, game.save.seeds.luck, game.run.generation
    relation = shuffled(luck, f"relation:{generation}", content.names.relations)[0]
    return Heir(digger_name(content, luck, generation + 1), relation)


def make_digger(game: Game, successor: Heir) -> None:
    """Give the run's digger the heir's name, with no traits and no XP of their own (`work`)."""
    run = game.run
    run.villager_name, run.traits, run.work = successor.name, [], {}
    game.refresh_modifiers()


def days_served(game: Game) -> int:
    lineage = game.save.lineage
    return max(0, game.run.days_survived - (lineage[-1].days if lineage else 0))


def earned_legacy(game: Game) -> LeftLegacy:
    """Return the legacy that retiring today would leave: that of the skill most worked on."""
    run, full_days = game.run, game.rules.handing_on.full_days
    # The skill's total XP breaks a tie, as when none of this digger's own work was counted.
    skill = max(game.content.legacies, key=lambda k: (run.work.get(k, 0), run.skills.get(k, 0)))
    strength = WHOLE * min(days_served(game), full_days) // full_days
    return LeftLegacy(skill, run.generation, run.digger_name, strength)


def dropped_legacy(game: Game, new: LeftLegacy) -> LeftLegacy | None:
    """Return the legacy that adding `new` would drop, if any: the weakest, then the oldest."""
    kept = game.run.legacies
    if len(kept) < game.rules.handing_on.legacies_kept:
        return None
    return min([*kept, new], key=lambda legacy: (legacy.strength, legacy.gen))


def keep_legacy(game: Game, new: LeftLegacy) -> None:
    lost = dropped_legacy(game, new)
    game.run.legacies = [legacy for legacy in (*game.run.legacies, new) if legacy is not lost]
    game.emit(EventKind.LEGACY_LEFT, new.id, new.gen)
    game.refresh_modifiers()
