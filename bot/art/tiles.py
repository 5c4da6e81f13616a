"""One tile of the underground, as bytes that a row of tiles can be joined from."""

from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from PIL import Image

from bot.art.canvas import Canvas
from bot.art.palette import BLACK, CLEAR, INKS, Ink, shade, toned
from bot.art.sprites import own_or, sprite

TILE = 10
Tile = bytes
"""Its inks column by column, so that tiles joined end to end stand side by side."""
Sides = tuple[int, int, int, int]
"""A flag each for west, east, above and below."""

_ROUTE = INKS["fire8"]


class Rock(NamedTuple):
    kind: str
    colour: Ink


UNSEEN: Tile = bytes((CLEAR,)) * TILE**2


@lru_cache(maxsize=8)
def faces(rocks: tuple[Rock, ...], host: Rock) -> list[Tile]:
    """Of each rock, with no route on it."""
    return [face(rock, host, None) for rock in rocks]


@lru_cache(maxsize=1024)
def face(rock: Rock | None, host: Rock, route: Sides | None) -> Tile:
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
    return _by_columns(canvas)


@lru_cache(maxsize=512)
def tunnel(around: Sides, host: Ink, fitting: str | None) -> Tile:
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
    return _by_columns(canvas)


def scanlines(row: list[Tile]) -> bytes:
    """The inks of tiles that stand side by side, line by line."""
    columns = b"".join(row)
    return b"".join([columns[y::TILE] for y in range(TILE)])


def _by_columns(canvas: Canvas) -> Tile:
    return canvas.image.transpose(Image.Transpose.TRANSPOSE).tobytes()
