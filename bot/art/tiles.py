"""Draws single tiles of the mine, as bytes that can be joined quickly into rows.

Each byte is an ink (a palette index). The `host` is the commonest rock of the surrounding layer.
"""

from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from PIL import Image

from bot.art.canvas import Canvas
from bot.art.palette import BLACK, CLEAR, INKS, Ink, at_step, shade
from bot.art.sprites import name_or_fallback, sprite

TILE = 10  # A tile's width and height in pixels.
Tile = bytes  # Inks column by column, so that concatenated tiles stand side by side.
Sides = tuple[int, int, int, int]  # A 0 or 1 for each neighbour: west, east, above and below.

HIDDEN_TILE: Tile = bytes((CLEAR,)) * TILE**2  # Transparent, for a tile that is not yet revealed.
_PLAN_INK = INKS["fire8"]  # For the dots that mark the tiles queued for digging.


class Rock(NamedTuple):
    kind: str  # A material's id, or the name of another tile sprite.
    colour: Ink


@lru_cache(maxsize=8)
def rock_tiles(rocks: tuple[Rock, ...], host: Rock) -> list[Tile]:
    return [rock_tile(rock, host, None) for rock in rocks]


@lru_cache(maxsize=1024)
def rock_tile(rock: Rock | None, host: Rock, planned: Sides | None) -> Tile:
    """Draw an undug tile. `rock` is None if it is still hidden.

    For a tile that is queued for digging, `planned` says which neighbours are too. Else it is None.
    """
    canvas = Canvas(TILE, TILE)
    if rock:
        colour = host.colour if rock.kind == host.kind else rock.colour
        canvas.paste(sprite("tiles", "dirt", shade(host.colour, -1)).image)
        canvas.stamp(sprite("tiles", name_or_fallback("tiles", rock.kind, "ore"), colour), 0, 0)
    if planned:
        # Link the dot to its neighbours, unless it has so many that the links would hide the rock.
        links = compress(((0, 4), (8, 4), (4, 0), (4, 8)), planned) if sum(planned) < 3 else ()
        for x, y in ((4, 4), *links):
            canvas.fill(x, y, 2, 3, BLACK)
            canvas.fill(x, y, 2, 2, _PLAN_INK)
    return _to_tile(canvas)


@lru_cache(maxsize=512)
def tunnel_tile(dug_sides: Sides, host_colour: Ink, decoration: str | None) -> Tile:
    """Draw a dug tile. `decoration` names a sprite to draw in it, such as a ladder."""
    west, east, above, below = dug_sides
    back_ink, last = at_step(host_colour, 0), TILE - 1
    canvas = Canvas(TILE, TILE)
    canvas.paste(sprite("tiles", "back_wall", back_ink).image)
    if decoration:
        canvas.stamp(sprite("tiles", decoration), 0, 0)
    if not below:  # A lit floor.
        canvas.fill(0, last, TILE, 1, at_step(host_colour, 6))
    for x, is_side_dug in ((0, west), (last, east)):
        if not is_side_dug:
            canvas.fill(x, 0, 1, TILE, BLACK)
            for y, is_end_dug in ((0, above), (last, below)):
                if not is_end_dug:  # Round off the corner.
                    canvas.fill(x, y, 1, 1, host_colour)
    return _to_tile(canvas)


def scanlines(row: list[Tile]) -> bytes:
    """Convert a row of tiles to inks in the usual order, one line of pixels after another."""
    columns = b"".join(row)
    return b"".join([columns[y::TILE] for y in range(TILE)])


def _to_tile(canvas: Canvas) -> Tile:
    return canvas.image.transpose(Image.Transpose.TRANSPOSE).tobytes()
