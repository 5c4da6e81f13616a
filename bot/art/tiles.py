"""One tile of the underground, as scanlines that a row of tiles can be joined from."""

from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from bot.art.canvas import Canvas
from bot.art.palette import BLACK, CLEAR, INKS, Ink, shade, toned
from bot.art.sprites import own_or, sprite

TILE = 10
Scanlines = tuple[bytes, ...]
Sides = tuple[int, int, int, int]
"""A flag each for west, east, above and below."""

_ROUTE = INKS["fire8"]


class Rock(NamedTuple):
    kind: str
    colour: Ink


UNSEEN: Scanlines = (bytes((CLEAR,)) * TILE,) * TILE


@lru_cache(maxsize=8)
def faces(rocks: tuple[Rock, ...], host: Rock) -> list[Scanlines]:
    """Of each rock, with no route on it."""
    return [face(rock, host, None) for rock in rocks]


@lru_cache(maxsize=256)
def face(rock: Rock | None, host: Rock, route: Sides | None) -> Scanlines:
    """A tile that is still in place. None is one that nobody has seen."""
    canvas = Canvas(TILE, TILE)
    if rock:
        colour = host.colour if rock.kind == host.kind else rock.colour
        canvas.cover(sprite("tiles", "dirt", shade(host.colour, -1)).image)
        canvas.stamp(sprite("tiles", own_or("tiles", rock.kind, "ore"), colour), 0, 0)
    if route:
        # A whole face of planned tiles gets a dot each: joined up, they would hide the rock.
        links = compress(((0, 4), (8, 4), (4, 0), (4, 8)), route) if sum(route) < 3 else ()
        for x, y in ((4, 4), *links):
            canvas.fill(x, y, 2, 3, BLACK)
            canvas.fill(x, y, 2, 2, _ROUTE)
    return _scanlines(canvas)


@lru_cache(maxsize=256)
def tunnel(around: Sides, host: Ink, fitting: str | None) -> Scanlines:
    """`around` says which neighbours are dug too."""
    west, east, above, below = around
    air, last = toned(host, 0), TILE - 1
    canvas = Canvas(TILE, TILE)
    canvas.cover(sprite("tiles", "back_wall", air).image)
    if fitting:
        canvas.stamp(sprite("tiles", fitting), 0, 0)
    if not below:
        canvas.fill(0, last, TILE, 1, toned(host, 6))
    for x, side in ((0, west), (last, east)):
        if not side:
            canvas.fill(x, 0, 1, TILE, BLACK)
            for y, level in ((0, above), (last, below)):
                if not level:
                    canvas.fill(x, y, 1, 1, host)
    return _scanlines(canvas)


def _scanlines(canvas: Canvas) -> Scanlines:
    inks = canvas.image.tobytes()
    return tuple(inks[start : start + TILE] for start in range(0, len(inks), TILE))
