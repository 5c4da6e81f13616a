"""The village on its terraced hill."""

from functools import lru_cache
from itertools import chain, cycle, islice
from math import isqrt, sqrt
from random import Random
from typing import NamedTuple

from PIL import ImageDraw

from bot.art.canvas import Canvas, Sprite, tiled
from bot.art.figure import Look, miniature
from bot.art.palette import INKS, dye, lighting
from bot.art.sprites import outlined, own_or, sprite
from game.units import ceil_div

WIDTH, HEIGHT = 160, 74
SHAFT_OFFSET = 32  # From the middle of the hill, to either side.

_MIDDLE = WIDTH // 2
_TERRACES = ((24, 37), (41, 43), (58, 50))  # Level and half width, from the top down.
# Offset from the middle and level, in the order that they are built on. None stands for the end
# of the street that the shaft leaves free.
_PLOTS = (
    *((0, 74), (-8, 58), (24, 58), (-16, 74), (-24, 58), (16, 74), (8, 58), (0, 41)),
    *((None, 74), (-16, 41), (16, 41), (-40, 58), (40, 58), (-32, 41), (32, 41), (-25, 24)),
)
_SUMMIT = (-6, 24)
_SOULS_PER_COTTAGE = 12
_SOULS_PER_STROLLER = 30
_STROLLERS = (
    *((8, 70, "water6"), (-16, 58, "blood6"), (8, 41, "gold7"), (-24, 70, "violet6")),
    *((16, 58, "bone8"), (-24, 41, "water6"), (32, 58, "fire6"), (-15, 24, "blood6")),
)
_WILD = ("pine", "oak", "barley", "pine", "oak")
_CROSSES = (  # Along the knoll, then down the slopes.
    *((18, 21), (24, 21), (12, 22), (30, 22), (6, 24), (36, 25)),
    *((43, 34), (-42, 33), (48, 40), (-47, 39), (53, 46), (-52, 45)),
)
_HOMES = {"cottage": "gold", "shelter": "rust"}  # Each with the ramp of its roof.
_ROOFS = ("gold", "rust", "steel", "dusk", "olive", "water", "bone")
_FLAGS = ("blood6", "water7", "gold7", "violet7", "glow7", "bone9")
_DRESSES = len(_ROOFS) * len(_FLAGS) * len(_WILD)


class Village(NamedTuple):
    """Only what shows, so that it stays equal through most births and deaths."""

    buildings: tuple[str, ...]
    landmark: str | None
    strollers: int
    graves: int
    crosses: int
    has_tale: bool = False
    dress: int = 0  # Chooses the roofs, the bunting and the trees.
    heir: Look | None = None  # Until they first go down.

    @classmethod
    def of(
        cls,
        counts: dict[str, int],
        landmark: str | None,
        souls: int,
        fallen: int,
        deaths: int,
        *,
        has_tale: bool = False,
        appearance_seed: int = 0,
        heir: Look | None = None,
    ) -> "Village":
        """One of each kind of building, oldest first, then homes, then a second of a kind.

        With more kinds than plots, the oldest give way, so that a new building always shows.
        """
        homes = ["cottage"] * min(ceil_div(souls, _SOULS_PER_COTTAGE), 6)
        seconds = [kind for kind, count in counts.items() if count > 1]
        return cls(
            buildings=(*[*counts][-len(_PLOTS) :], *homes, *seconds)[: len(_PLOTS)],
            landmark=landmark,
            strollers=min(ceil_div(souls, _SOULS_PER_STROLLER), len(_STROLLERS)),
            graves=min(fallen, 4),
            # Ever more dead to a cross, or a plague would bury the hill in them.
            crosses=min(isqrt(deaths), len(_CROSSES)),
            dress=appearance_seed % _DRESSES,
            heir=heir,
            has_tale=has_tale,
        )


def hill(village: Village, shaft: int, daylight: int) -> Sprite:
    """`shaft` is the offset of the windlass from the middle."""
    canvas = Canvas(WIDTH, HEIGHT)
    canvas.cover(_bare_hill().image)
    _draw_knoll(canvas, village)
    summit = _built(village.landmark) if village.landmark else outlined("scenery", "pine")
    growths = islice(cycle(_WILD), village.dress % len(_WILD), None)
    wild = (outlined("scenery", growth) for growth in growths)
    occupants = chain(
        (_built(kind, _roof(kind, village.dress)) for kind in village.buildings), wild
    )
    lots = [(_SUMMIT, summit), *zip(_PLOTS, occupants, strict=False)]
    for (offset, level), occupant in sorted(lots, key=lambda lot: lot[0][1]):
        canvas.stand(occupant, _MIDDLE + (-shaft if offset is None else offset), level + 1)
    for level, half in _TERRACES[1:]:
        line = _bunting(_FLAGS[village.dress % len(_FLAGS)], 2 * half - 10)
        canvas.stamp(line, _MIDDLE - line.width // 2, level + 2)
    canvas.stand(outlined("scenery", "windlass"), _MIDDLE + shaft, HEIGHT + 1)
    for x, level, tunic in _STROLLERS[: village.strollers]:
        canvas.stand(outlined("scenery", "villager", INKS[tunic]), _MIDDLE + x, level + 4)
    if daylight:
        canvas.recolour(lighting(daylight))
    if village.heir:
        canvas.stand(miniature(village.heir), _MIDDLE + 12 + 7 * village.graves, 30)
    if village.has_tale:  # After the lighting, so that it shows by night too.
        x, level, _ = _STROLLERS[0]
        canvas.stand(outlined("scenery", "speech"), _MIDDLE + x + 3, level - 3)
    return canvas.sprite()


def _draw_knoll(canvas: Canvas, village: Village) -> None:
    for offset, level in _CROSSES[: village.crosses]:
        canvas.stand(outlined("scenery", "cross"), _MIDDLE + offset, level)
    for grave in range(village.graves):
        canvas.stand(outlined("scenery", "grave"), _MIDDLE + 10 + 7 * grave, 29)


def _roof(kind: str, dress: int) -> str:
    """The ramp that a home's roof is dyed. Other buildings keep their own."""
    return _ROOFS[(dress + (kind == "shelter")) % len(_ROOFS)] if kind in _HOMES else ""


@lru_cache(maxsize=64)
def _built(kind: str, roof: str = "") -> Sprite:
    drawn = outlined("buildings", own_or("buildings", kind, "workshop"))
    return drawn.recoloured(dye(_HOMES[kind], roof)) if roof else drawn


@lru_cache(maxsize=len(_FLAGS) * len(_TERRACES))
def _bunting(ink_name: str, length: int) -> Sprite:
    flag = sprite("scenery", "bunting", INKS[ink_name])
    return Sprite(tiled(flag.image, length, flag.height))


@lru_cache(maxsize=1)
def _bare_hill() -> Sprite:
    canvas = Canvas(WIDTH, HEIGHT)
    pen = ImageDraw.Draw(canvas.image)

    pen.ellipse((_MIDDLE + 2, 19, _MIDDLE + 39, 33), INKS["grass3"], INKS["grass4"])
    scatter = Random(2)
    for level, half in _TERRACES:
        skyline = [(x, _slope(x - _MIDDLE, level, half)) for x in range(WIDTH)]
        for drop, ink_name in ((0, "grass5"), (2, "grass4"), (9, "grass3")):
            slope = [(x, y + drop + scatter.randrange(2) * (drop > 0)) for x, y in skyline]
            pen.polygon([*slope, (WIDTH, 200), (0, 200)], INKS[ink_name])
        lane = sprite("scenery", "lane", INKS["soil5"])
        canvas.stand(Sprite(tiled(lane.image, 2 * half - 8, lane.height)), _MIDDLE, level + 3)
        for side in (-1, 1):
            canvas.stand(sprite("scenery", "bush"), _MIDDLE + side * (half + 5), level + 9)
    return canvas.sprite()


def _slope(offset: int, level: int, half: int) -> int:
    return level + round(sqrt(max(0, abs(offset) - half + 3) ** 3) / 3.5)
