"""What a thing in the tables is for and where it comes from, worked out from the tables alone."""

from collections.abc import Iterable
from functools import cache

from bot.screens.kit import effect_words, time_words, words
from bot.screens.kit.sources import source
from game.content import Content
from game.content.modifiers import Modifiers
from game.core import Game
from game.units import FOOD, WATER, WHOLE, scaled

_NO_BONUS = Modifiers()


def purpose(content: Content, key: str, mods: Modifiers = _NO_BONUS) -> str:
    """Of a pick or a material."""
    if pick := content.picks.get(key):
        reach = list(content.strata.values())[pick.tier].name
        speed = scaled(pick.speed, mods.dig_speed) / WHOLE
        life = words.count(scaled(pick.durability, mods.pick_life), "tile")
        return words.sentences(
            f"Cuts down to {reach} at {speed:g}× speed.",
            f"It lasts {life}." if pick.durability else "",
        )
    wall_hp, users = scaled(content.materials[key].wall_hp, mods.wall_hp), _users(content, key)
    return words.sentences(
        f"A wall block of {wall_hp:,} HP." if wall_hp else "", f"For {users}." if users else ""
    )


@cache
def _users(content: Content, key: str) -> str:
    return words.series(
        [
            *(recipe.name for recipe in content.recipes.values() if key in recipe.cost),
            *(b.name for b in content.buildings.values() if key in b.cost or key in b.load),
            "the ritual" if key in content.rules.ritual.cost else "",
            "easing rot and ritual" if key == content.rules.ritual.dose else "",
        ]
    )


def where_to_get(game: Game, lacking: Iterable[str]) -> str:
    content = game.content
    return words.lines(
        *(f"*For {words.name(content, key)}, {source(content, key, game)[0]}.*" for key in lacking)
    )


def workings(content: Content, key: str, pace: int, mods: Modifiers = _NO_BONUS) -> str:
    """What one building of that kind does. One that an effect has stopped keeps its usual pace."""
    building, speed = content.buildings[key], mods.pace.get(key) or WHOLE
    share = WHOLE if building.full_clock else content.rules.time.idle_mult
    every = time_words.real_span(building.load_seconds * WHOLE**2 // (share * speed), pace)
    load, effects = (
        words.goods(content, building.load),
        effect_words.lasting(content, building.effects),
    )
    makes = ", ".join(_output(content, key, *made, mods) for made in building.makes.items())
    if building.wears:
        work = f"Gives {makes} over {every}, for {load} in repairs."
    elif makes:
        work = f"Turns {load} into {makes} every {every}."
    else:
        work = f"Burns {load} every {every}."
    return words.sentences(
        f"{effects}." if effects else "",
        work if load else "",
        f"It takes a crew of {building.crew}." if building.crew else "",
    )


def _output(content: Content, key: str, good: str, amount: int, mods: Modifiers) -> str:
    """The part of a unit that a bonus adds is carried from load to load, so it is shown."""
    bonus = mods.supply_output if good in (FOOD, WATER) else mods.machine_output
    made = amount * scaled(bonus, mods.output.get(key, WHOLE))
    if made % WHOLE:
        return f"{made / WHOLE:,g} {words.name(content, good)}"
    return words.amount(content, good, made // WHOLE)
