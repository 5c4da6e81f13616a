"""Where each good comes from: for one run, only by ways that it can take."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.routes import places
from bot.routes.work import PlanDig
from bot.screens.kit import need_words, words
from bot.screens.kit.screen import Button
from game.content import Content
from game.content.line import Requirement
from game.core import Game
from game.idle.suggestions import sources
from game.systems import unlocks
from game.systems.mine import picks, terrain
from game.units import SOULS

_WORKSHOP = Button("Workshop", places.Workshop())
_RARE = (
    "look in deep pockets, in Black Hollow, or in the ground after a ritual",
    Button("Black Hollow", places.BlackHollow()),
)


class _Way(NamedTuple):
    task: str
    button: Button
    first: str = ""  # what must be done before it is open


def source(content: Content, good: str, game: Game | None = None) -> tuple[str, Button]:
    """The ways to get more, and a button for the first. If none is open, what would open one."""
    ways = list(_ways(content, good, game))
    if is_open := [way for way in ways if not way.first]:
        return words.series((way.task for way in is_open), "or"), is_open[0].button
    return (f"first {ways[0].first}, then {ways[0].task}", ways[0].button) if ways else _RARE


def _ways(content: Content, good: str, game: Game | None) -> Iterator[_Way]:
    if good in content.recipes:
        yield _Way("craft it in the workshop", _WORKSHOP, _first(game, content.recipes[good].needs))
    if any(entry.gives == good and not entry.finite for entry in content.forage.values()):
        yield _Way("gather it", Button("Surface", places.GatherSite()))
    if digging := _digging(content, good, game):
        yield digging
    elif makers := [entry for entry in content.buildings.values() if good in entry.makes]:
        machines = Button("Machines", places.Machines())
        yield _Way(f"run {words.a(makers[0].name)}", machines, _first(game, makers[0].needs))
    if good == SOULS:
        yield _Way("let the village grow", Button("Village", places.VillageHall()))


def _digging(content: Content, good: str, game: Game | None) -> _Way | None:
    strata = list(content.strata.values())
    if game:
        found = [n for n in terrain.abundance(game, good) if sources.undug(game, n)]
    else:
        found = [n for n, layer in enumerate(strata) if good in layer.mix or good in layer.veins]
    if not found:
        return None
    task = f"dig for it in {strata[min(found)].name}"
    if game and min(found) > picks.tier(game):
        pick = next(pick for pick in content.picks.values() if pick.tier >= min(found))
        return _Way(task, _WORKSHOP, f"get {words.a(pick.name)}")
    return _Way(task, Button(f"Dig for {words.name(content, good)}", PlanDig(good)))


def _first(game: Game | None, needs: list[Requirement]) -> str:
    need = unlocks.first_unmet(game, needs) if game else None
    return need_words.requirement(game.content, need) if game and need else ""
