"""The villagers who stand ready to follow the present digger."""

from dataclasses import dataclass

from game.content import Content
from game.content.heirs import HEIRS
from game.core import Game
from game.draws import draw, shuffled
from game.refusals import check_range
from game.systems import unlocks


@dataclass(frozen=True, slots=True)
class Heir:
    name: str
    relation: str  # to the present digger
    gift: str
    flaw: str


def digger_name(content: Content, luck: int, generation: int, place: int = 0) -> str:
    """Names come in a drawn order, and each place among the heirs starts far along it."""
    names = sorted(content.names.diggers, key=lambda name: draw(luck, f"name:{name}", 2**32))
    return names[(generation - 1 + place * len(names) // HEIRS) % len(names)]


def pool(game: Game) -> list[str]:
    """The traits that an heir of this player's may have."""
    return [
        key
        for key, trait in game.content.traits.items()
        if not trait.deed or unlocks.are_met(game, [trait.deed])
    ]


def ready(game: Game) -> list[Heir]:
    """Drawn by the generation, so neither waiting nor the manner of going changes them."""
    content, luck, generation = game.content, game.save.seeds.luck, game.run.generation
    relations = shuffled(luck, f"relation:{generation}", content.names.relations)
    drawn = shuffled(luck, f"trait:{generation}", pool(game))
    gifts = [key for key in drawn if not content.traits[key].is_flaw]
    flaws = [key for key in drawn if content.traits[key].is_flaw]
    heirs = []
    for place, gift in enumerate(gifts[:HEIRS]):
        flaw = next(key for key in flaws if content.traits[key].about != content.traits[gift].about)
        flaws.remove(flaw)
        name = digger_name(content, luck, generation + 1, place)
        heirs.append(Heir(name, relations[place % len(relations)], gift, flaw))
    return heirs


def chosen(game: Game, number: int) -> Heir:
    """Counted from one."""
    check_range("heir", number, HEIRS)
    return ready(game)[number - 1]


def take_up_the_pick(game: Game, heir: Heir) -> None:
    run, met = game.run, game.profile.traits_met
    run.villager_name, run.traits, run.work = heir.name, [heir.gift, heir.flaw], {}
    met += [key for key in run.traits if key not in met]
    game.refresh_modifiers()
