"""Where each good comes from, as the tables have it."""

from functools import cache

from bot.routes import places
from bot.routes.work import PlanDig
from bot.screens.kit import words
from bot.screens.kit.screen import Button
from game.content import Content
from game.units import SOULS


@cache
def source(content: Content, good: str) -> tuple[str, Button]:
    """The ways to get more, and a button for the first of them."""
    ways = []
    if good in content.recipes:
        ways.append(("craft it in the workshop", Button("Workshop", places.Workshop())))
    if any(entry.gives == good and not entry.finite for entry in content.forage.values()):
        ways.append(("gather it", Button("Surface", places.GatherSite())))
    strata = [s.name for s in content.strata.values() if good in s.mix or good in s.veins]
    makers = [entry.name for entry in content.buildings.values() if good in entry.makes]
    if strata:
        button = Button(f"Dig for {words.name(content, good)}", PlanDig(good))
        ways.append((f"dig for it in {strata[0]}", button))
    elif makers:
        ways.append((f"run {words.a(makers[0])}", Button("Machines", places.Machines())))
    if good == SOULS:
        ways.append(("let the village grow", Button("Village", places.VillageHall())))
    if not ways:
        rare = "look in deep pockets, in Black Hollow, or in the ground after a ritual"
        ways.append((rare, Button("Black Hollow", places.BlackHollow())))
    return words.series((way for way, _ in ways), "or"), ways[0][1]
