"""Describes materials, picks and buildings: what each is for, and where to get it.

A building's `load` is the fuel or repair goods for one cycle. Most buildings work on a slower clock
than the game's. Speeds and bonuses are in permille (`WHOLE` is 100%).
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bot.routes import navigation
from bot.routes.work import PlanDig
from bot.screens.kit import effect_words, time_words, unlock_words, words
from bot.screens.kit.screen import Button
from game.content import Content
from game.content.modifiers import Modifiers
from game.content.progression import Requirement
from game.core import Game
from game.routine import sources
from game.systems import unlocks
from game.systems.mine import picks, terrain
from game.units import FOOD, SOULS, WATER, WHOLE, scaled

_NO_BONUS = Modifiers()

_WORKSHOP = Button("Workshop", navigation.Workshop())
_RARE_GOOD_SOURCE = (  # For a good with no ordinary source.
    "look in deep pockets, in Black Hollow, or in the ground after a ritual",
    Button("Black Hollow", navigation.BlackHollow()),
)


def describe_item(content: Content, key: str, mods: Modifiers = _NO_BONUS) -> str:
    """Say what a pick or a material is good for, with the run's bonuses (`mods`) if given."""
    if pick := content.picks.get(key):
        reach = list(content.strata.values())[pick.tier].name
        speed = scaled(pick.speed, mods.dig_speed) / WHOLE
        life = words.count(scaled(pick.durability, mods.pick_life), "tile")
        return words.sentences(
            f"Cuts down to {reach} at {speed:g}× speed.",
            f"It lasts {life}." if pick.durability else "",
        )
    wall_hp, uses = scaled(content.materials[key].wall_hp, mods.wall_hp), _uses_text(content, key)
    return words.sentences(
        f"A wall block of {wall_hp:,} HP." if wall_hp else "", f"For {uses}." if uses else ""
    )


@cache
def _uses_text(content: Content, key: str) -> str:
    recipes = [one.name for one in content.recipes.values() if key in one.cost]
    buildings = [one.name for one in content.buildings.values() if key in one.cost | one.load]
    ritual = "the ritual" if key in content.rules.ritual.cost else ""
    medicine = "easing rot and ritual" if key == content.rules.ritual.dose else ""
    return words.series([*recipes, *buildings, ritual, medicine])


def where_to_get(game: Game, lacking: Iterable[str]) -> str:
    ways = {key: how_to_get(game.content, key, game)[0] for key in lacking}
    return "\n".join(f"*For {words.name(game.content, key)}, {how}.*" for key, how in ways.items())


def describe_building(content: Content, key: str, pace: int, mods: Modifiers = _NO_BONUS) -> str:
    """Say what one building does. `pace` is game seconds per real second."""
    building = content.buildings[key]
    speed = mods.pace.get(key) or WHOLE  # If an effect has stopped it, the usual speed.
    clock_share = WHOLE if building.full_clock else content.rules.time.idle_mult
    load_seconds = building.load_seconds * WHOLE**2 // (clock_share * speed)
    interval = time_words.span_at_pace(load_seconds, pace)
    load = words.goods(content, building.load)
    effects = effect_words.describe(content, building.effects)
    makes = ", ".join(_output_text(content, key, *made, mods) for made in building.makes.items())
    if building.wears:
        work = f"Gives {makes} over {interval}, for {load} in repairs."
    elif makes:
        work = f"Turns {load} into {makes} every {interval}."
    else:
        work = f"Burns {load} every {interval}."
    return words.sentences(
        f"{effects}." if effects else "",
        work if load else "",
        f"It takes a crew of {building.crew}." if building.crew else "",
    )


def _output_text(content: Content, key: str, good: str, amount: int, mods: Modifiers) -> str:
    """Describe one load's output. Fractions are shown, because they add up from load to load."""
    bonus = mods.supply_output if good in (FOOD, WATER) else mods.machine_output
    made = amount * scaled(bonus, mods.output.get(key, WHOLE))
    if made % WHOLE:
        return f"{made / WHOLE:,g} {words.name(content, good)}"
    return words.amount(content, good, made // WHOLE)


class _Source(NamedTuple):
    task: str  # How to get the good, as an instruction: `gather it`.
    button: Button
    prerequisite: str = ""  # What must be done before this source can be used.


def how_to_get(content: Content, good: str, game: Game | None = None) -> tuple[str, Button]:
    """Return the ways to get a good, as text, and a button for the first.

    With a `game`, locked ways are left out. If all are locked, the text says how to unlock one.
    """
    ways = list(_sources(content, good, game))
    if open_ways := [way for way in ways if not way.prerequisite]:
        return words.series((way.task for way in open_ways), "or"), open_ways[0].button
    if not ways:
        return _RARE_GOOD_SOURCE
    return f"first {ways[0].prerequisite}, then {ways[0].task}", ways[0].button


def _sources(content: Content, good: str, game: Game | None) -> Iterator[_Source]:
    if good in content.recipes:
        prerequisite = _first_unmet_text(game, content.recipes[good].needs)
        yield _Source("craft it in the workshop", _WORKSHOP, prerequisite)
    if any(entry.gives == good and not entry.finite for entry in content.forage.values()):
        yield _Source("gather it", Button("Surface", navigation.GatherSite()))
    if digging := _digging_source(content, good, game):
        yield digging
    elif makers := [entry for entry in content.buildings.values() if good in entry.makes]:
        task = f"run {words.a(makers[0].name)}"
        prerequisite = _first_unmet_text(game, makers[0].needs)
        yield _Source(task, Button("Machines", navigation.Machines()), prerequisite)
    if good == SOULS:
        yield _Source("let the village grow", Button("Village", navigation.VillageHall()))


def _digging_source(content: Content, good: str, game: Game | None) -> _Source | None:
    """Return digging in the shallowest stratum (layer) that has the good and is not dug out."""
    strata = list(content.strata.values())
    if game:
        tiers = [tier for tier in terrain.abundance(game, good) if sources.undug(game, tier)]
    else:
        tiers = [tier for tier, layer in enumerate(strata) if good in layer.mix | layer.veins]
    if not tiers:
        return None
    task = f"dig for it in {strata[min(tiers)].name}"
    if game and min(tiers) > picks.tier(game):  # A pick of tier n cuts down to stratum n.
        pick = next(pick for pick in content.picks.values() if pick.tier >= min(tiers))
        return _Source(task, _WORKSHOP, f"get {words.a(pick.name)}")
    return _Source(task, Button(f"Dig for {words.name(content, good)}", PlanDig(good)))


def _first_unmet_text(game: Game | None, needs: list[Requirement]) -> str:
    need = unlocks.first_unmet(game, needs) if game else None
    return unlock_words.describe(game.content, need) if game and need else ""
