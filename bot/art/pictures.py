"""Each picture from a game, with the words that go on it and the alt text that stands for it."""

from collections.abc import Sequence
from functools import lru_cache

from bot.art import depths, graves, png, surface, survey
from bot.art.canvas import RECENT_PLAYERS, Picture
from bot.art.palette import RGB
from game.core import Game
from game.lifecycle.lineage import Generation
from game.state.run import Cause
from game.state.sections import Front
from game.systems.siege import walls

_UNBURIED = {Cause.RETIRED: "retired", Cause.SEALED: "behind the door"}


def cross_section(game: Game) -> Picture:
    scene, below, run = survey.scene_of(game), survey.depths_of(game), game.run
    place = f"is {below.level} m down" if below.digger else "is at the surface"
    whereabouts = "has fallen" if run.is_dead else place
    alt = (
        f"The village and its mine on day {run.days_survived}. {run.digger_name} {whereabouts}. "
        + " ".join(map(_front_in_words, game.save.maw.fronts))
    )
    if portent := scene.portent:
        alt += f" The omen of {portent.name} is {'here' if portent.is_here else 'coming'}."
    if shelter := below.shelter:
        alt += f" The refuge holds {shelter.souls:,}, with room for {shelter.room:,}."
    if sealed := [f"{door.depth} m" for door in below.doors if not door.is_open]:
        alt += f" Sealed doors: {', '.join(sealed)}."
    if kept := [game.content.relics[key].name for key in game.save.relics.kept.values()]:
        alt += f" Relics: {', '.join(kept)}."
    if scene.feat:
        alt += f" The {scene.feat} is ready."
    return Picture("cross-section.png", png.encode([_top(scene), _bottom(below)], RGB), alt)


def graveyard(game: Game, rows: Sequence[Generation]) -> Picture:
    plots = [
        graves.Grave(
            row.name,
            row.gen,
            _epitaph(row),
            None if row.cosmetics is None else survey.look_of(game, row.cosmetics, row.gen),
            row.living,
            row.cause in _UNBURIED,
        )
        for row in rows
    ]
    alt = f"The graveyard by night: {'; '.join(map(_grave_in_words, rows))}."
    if dead := game.run.villager_deaths:
        alt += f" Crosses stand for the village's dead: {dead:,}."
    return graves.draw(plots, dead).picture("graveyard.png", alt)


# A press seldom changes both halves of the cross-section, so each is kept, compressed.
@lru_cache(maxsize=RECENT_PLAYERS)
def _top(scene: surface.Scene) -> png.Band:
    return png.band(surface.draw(scene).image)


@lru_cache(maxsize=RECENT_PLAYERS // 3)
def _bottom(below: depths.Depths) -> png.Band:
    return png.band(depths.draw(below).image)


def _front_in_words(front: Front) -> str:
    if not front.gate_hp:
        return f"The Maw is through the {front.side} gate."
    blocks = walls.blocks_in(front.layers)
    defence = f"wall of {_counted(blocks, 'block')}" if blocks else "gate"
    doing = "is walking towards" if front.walk_seconds else "is chewing"
    return f"The Maw {doing} the {front.side} {defence}."


def _epitaph(row: Generation) -> str:
    if row.cosmetics is None:
        return "no tally kept"
    return _counted(row.days, "day") + " so far" * row.living


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _grave_in_words(row: Generation) -> str:
    gone = _UNBURIED.get(row.cause, "fallen")
    return f"{row.name}, {'living' if row.living else gone}, {_epitaph(row)}"
