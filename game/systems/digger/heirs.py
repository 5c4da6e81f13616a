"""Succession: the villagers who may become the next digger, and the last one's legacy to them.

An heir has one good trait and one flaw. A legacy is a lasting bonus that a digger leaves by
retiring. There is one for each skill, and its strength grows with the days served.
"""

from dataclasses import dataclass

from game.content import Content
from game.content.progression import HEIR_CANDIDATES
from game.core import Game
from game.refusals import check_range
from game.seeded_random import draw, shuffled
from game.state.events import EventKind
from game.state.run import LeftLegacy
from game.systems import unlocks
from game.units import WHOLE


@dataclass(frozen=True, slots=True)
class Heir:
    name: str
    relation: str  # to the present digger, such as "niece"
    gift: str  # the id of the good trait
    flaw: str


def digger_name(content: Content, luck: int, generation: int, place: int = 0) -> str:
    """Pick a name from a list shuffled by the seed `luck`. `place` is the candidate's index."""
    names = sorted(content.names.diggers, key=lambda name: draw(luck, f"name:{name}", 2**32))
    return names[(generation - 1 + place * len(names) // HEIR_CANDIDATES) % len(names)]


def unlocked_traits(game: Game) -> list[str]:
    traits = game.content.traits
    return [key for key, trait in traits.items() if unlocks.is_met(game, trait.unlocked_by)]


def candidates(game: Game) -> list[Heir]:
    """Return the possible heirs. They are drawn by generation, so waiting does not reroll them."""
    content, luck, generation = game.content, game.save.seeds.luck, game.run.generation
    relations = shuffled(luck, f"relation:{generation}", content.names.relations)
    drawn = shuffled(luck, f"trait:{generation}", unlocked_traits(game))
    gifts = [key for key in drawn if not content.traits[key].is_flaw]
    flaws = [key for key in drawn if content.traits[key].is_flaw]
    heirs = []
    for place, gift in enumerate(gifts[:HEIR_CANDIDATES]):
        flaw = next(key for key in flaws if content.traits[key].about != content.traits[gift].about)
        flaws.remove(flaw)
        name = digger_name(content, luck, generation + 1, place)
        heirs.append(Heir(name, relations[place % len(relations)], gift, flaw))
    return heirs


def chosen(game: Game, number: int) -> Heir:
    """Return the candidate with that number, counted from one."""
    check_range("heir", number, HEIR_CANDIDATES)
    return candidates(game)[number - 1]


def make_digger(game: Game, heir: Heir) -> None:
    """Give the run's digger the heir's name and traits, and reset their own XP (`work`)."""
    run, met = game.run, game.profile.traits_met
    run.villager_name, run.traits, run.work = heir.name, [heir.gift, heir.flaw], {}
    met += [key for key in run.traits if key not in met]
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
