"""What a thing in the tables is for and where it comes from, worked out from the tables alone."""

from collections.abc import Iterable
from functools import cache

from bot.screens.kit import words
from bot.screens.kit.sources import source
from game.content import Content
from game.content.village import Building
from game.durations import spell
from game.units import WHOLE, ceil_div


def real_span(game_seconds: int, pace: int) -> str:
    return spell(ceil_div(game_seconds, pace))


@cache
def purpose(content: Content, key: str) -> str:
    """Of a pick or a material."""
    if pick := content.picks.get(key):
        reach = list(content.strata.values())[pick.tier].name
        life = f", and lasts {words.count(pick.durability, 'tile')}" if pick.durability else ""
        return f"Cuts down to {reach} at {pick.speed / WHOLE:g}× speed{life}."
    users = [
        *(recipe.name for recipe in content.recipes.values() if key in recipe.cost),
        *(b.name for b in content.buildings.values() if key in b.cost or key in b.load),
        "the ritual" * (key in content.rules.ritual.cost),
        "easing rot and ritual" * (key == content.rules.ritual.dose),
    ]
    wall_hp, used = content.materials[key].wall_hp, words.series(users)
    block = f"A wall block of {wall_hp:,} HP. " if wall_hp else ""
    return f"{block}{used and f'For {used}.'}".rstrip()


def where_to_get(content: Content, lacking: Iterable[str]) -> str:
    return words.lines(
        *(f"*For {words.name(content, key)}, {source(content, key)[0]}.*" for key in lacking)
    )


def workings(content: Content, building: Building, pace: int) -> str:
    """What one of them does, before any bonus."""
    share = WHOLE if building.full_clock else content.rules.time.idle_mult
    every = real_span(building.load_seconds * WHOLE // share, pace)
    load, makes = words.goods(content, building.load), words.goods(content, building.makes)
    if building.wears:
        work = f"Gives {makes} over {every}, for {load} in repairs"
    else:
        work = (
            f"Turns {load} into {makes} every {every}" if makes else f"Burns {load} every {every}"
        )
    crew = f", with a crew of {building.crew}" if building.crew else ""
    effects = words.effects(content, building.effects)
    return " ".join(filter(None, [effects and f"{effects}.", load and f"{work}{crew}."]))
