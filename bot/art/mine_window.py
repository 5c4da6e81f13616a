"""Draws the part of the mine that is around the digger, tile by tile.

The mine is a grid of tiles, in horizontal layers called strata. An ink is a palette index.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.art.canvas import Canvas, Sprite, soft_oval, tiled
from bot.art.palette import INKS, Ink, at_step, lighting, monochrome
from bot.art.sprites import Appearance, name_or_fallback, small_digger, sprite
from bot.art.tiles import (
    HIDDEN_TILE,
    TILE,
    Rock,
    Sides,
    Tile,
    rock_tile,
    rock_tiles,
    scanlines,
    tunnel_tile,
)
from game.grid import DEPTH, SHAFT_X, STRATUM_ROWS, TileSet
from game.grid import WIDTH as WORLD_WIDTH

COLUMNS, ROWS = 23, 12  # The size of the visible window, in tiles.
WIDTH, HEIGHT = COLUMNS * TILE, ROWS * TILE
SHAFT_COLUMN = 9  # The window's column for the main shaft, until the window scrolls sideways.

_PATTERN_SIZE = 48  # The background rock repeats after this many pixels.
# The sprite of a scaffold tile, by whether it has (an upright, a crossbeam).
_SCAFFOLD = {(True, True): "crossing", (True, False): "post", (False, True): "plank"}
_RUBBLE = Rock("rubble", INKS["stone5"])
_ROW_MASK = (1 << WORLD_WIDTH) - 1  # A set bit for each tile of one world row.
_STRIP_TILES = (ROWS + 2) * WORLD_WIDTH  # The length of a `Flags`.
_STRIP_MASK = (1 << _STRIP_TILES) - 1
_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")

# A 0 or 1 for each tile of a strip of whole world rows: the window's, and one above and below.
Flags = bytes


class StratumStyle(NamedTuple):
    id: str
    name: str
    colour: Ink
    host: Rock  # Its commonest rock, in the stratum's hue so that strata can be told apart.


class Window(NamedTuple):
    """The visible part of the mine, as the world coordinates of its top left tile."""

    left: int
    top: int

    @classmethod
    def around(cls, digger_at: tuple[int, int] | None) -> "Window":
        """Return a window that shows the digger, whose position is None if on the surface."""
        x, y = digger_at or (SHAFT_X, 0)
        left = min(max(SHAFT_X - SHAFT_COLUMN, x - COLUMNS + 7), x - 6)
        top = y - ROWS // 2
        return cls(max(0, min(left, WORLD_WIDTH - COLUMNS)), max(0, min(top, DEPTH - ROWS)))

    @property
    def has_gap(self) -> bool:
        """Whether the window has moved, so that it no longer joins the surface picture."""
        return self != (SHAFT_X - SHAFT_COLUMN, 0)

    def flags(self, tiles: TileSet, *, with_sky: bool = False) -> Flags:
        """Convert a bit set of tiles to flags. `with_sky` also sets the row above the ground."""
        from_sky = (tiles << WORLD_WIDTH) | (_ROW_MASK if with_sky else 0)
        strip = (from_sky >> self.top * WORLD_WIDTH) & _STRIP_MASK
        return f"{strip:0{_STRIP_TILES}b}".encode().translate(_DIGITS_TO_FLAGS)[::-1]

    def flags_at(self, positions: Iterable[int]) -> Flags:
        """Return flags that are set at the given tile positions (y * world width + x)."""
        flags, first = bytearray(_STRIP_TILES), (self.top - 1) * WORLD_WIDTH
        for position in positions:
            if 0 <= position - first < _STRIP_TILES:
                flags[position - first] = 1
        return bytes(flags)


class MineTiles(NamedTuple):
    window: Window
    strata: tuple[StratumStyle, ...]
    codes: bytes  # Each tile's index into `rocks`, for the window's rows at full world width.
    rocks: tuple[Rock, ...]
    dug: Flags
    rubble: Flags  # Dug, but since collapsed.
    revealed: Flags  # Seen by the player.
    planned: Flags  # Queued for digging.

    def stratum_at(self, y: int) -> StratumStyle:
        return self.strata[y // STRATUM_ROWS]


def draw_tiles(canvas: Canvas, mine: MineTiles) -> None:
    """Draw each stratum's background pattern, and over it the tiles that are known."""
    left, top = mine.window
    for y in range(top, top + ROWS):
        if y == top or y % STRATUM_ROWS == 0:
            phase = y * TILE % _PATTERN_SIZE
            box = (0, phase, WIDTH + _PATTERN_SIZE, phase + HEIGHT)
            rock = bedrock(mine.stratum_at(y)).crop(box)
            canvas.paste(rock, -(left * TILE % _PATTERN_SIZE), (y - top) * TILE)
    inks = b"".join(map(scanlines, _tile_rows(mine)))
    canvas.stamp(Sprite.from_inks((WIDTH, HEIGHT), inks), 0, 0)


def draw_digger(canvas: Canvas, window: Window, appearance: Appearance, x: int, y: int) -> None:
    """Draw the digger on the world's tile (x, y), in a pool of lamplight."""
    centre_x, feet_y = (x - window.left) * TILE + TILE // 2, (y - window.top + 1) * TILE
    canvas.relight(soft_oval(60, 52), centre_x - 30, max(0, feet_y - 32), lighting(1))
    canvas.relight(soft_oval(26, 24), centre_x - 13, max(0, feet_y - 18), monochrome("wood", 2))
    canvas.stand(small_digger(appearance), centre_x + 1, feet_y)


def _tile_rows(mine: MineTiles) -> Iterator[list[Tile]]:
    (left, top), _, codes, rocks, dug, rubble, revealed, planned = mine
    for row, y in enumerate(range(top, top + ROWS)):
        if row == 0 or y % STRATUM_ROWS == 0:
            host = mine.stratum_at(y).host
            plain_tiles = rock_tiles(rocks, host)
        tiles, start = [], (row + 1) * WORLD_WIDTH
        for index in range(start + left, start + left + COLUMNS):
            if dug[index]:
                dug_sides = _sides(dug, index)
                decoration = _decoration_sprite_name(index - start, y, dug_sides)
                tiles.append(tunnel_tile(dug_sides, host.colour, decoration))
            elif planned[index] or rubble[index]:
                rock = rocks[codes[index - WORLD_WIDTH]] if revealed[index] else None
                planned_sides = _sides(planned, index) if planned[index] else None
                tiles.append(rock_tile(_RUBBLE if rubble[index] else rock, host, planned_sides))
            else:
                code = codes[index - WORLD_WIDTH]  # `codes` lacks the flags' extra row above.
                tiles.append(plain_tiles[code] if revealed[index] else HIDDEN_TILE)
        yield tiles


def _sides(flags: Flags, index: int) -> Sides:
    x = index % WORLD_WIDTH
    west, east = x > 0 and flags[index - 1], x < WORLD_WIDTH - 1 and flags[index + 1]
    return west, east, flags[index - WORLD_WIDTH], flags[index + WORLD_WIDTH]


def _decoration_sprite_name(x: int, y: int, dug_sides: Sides) -> str | None:
    west, east, above, below = dug_sides
    if x == SHAFT_X or ((above or below) and not (west or east)):
        return "ladder"
    if above:
        return _SCAFFOLD.get((x % 6 == 2, y % 4 == 1))
    phase = (x + 2 * y) % 6
    return "lamp" if phase == 0 else "prop" if phase == 3 and not below else None


@lru_cache(maxsize=1)
def gap_line() -> Sprite:
    """Return the jagged line that divides the surface picture from a window that `has_gap`."""
    return sprite("scenery", "tear", INKS["soil3"]).repeated(WIDTH)


@lru_cache(maxsize=8)
def bedrock(stratum: StratumStyle) -> Image.Image:
    """Return the background pattern that is drawn wherever a stratum's tiles are still hidden."""
    name = name_or_fallback("strata", stratum.id, "stonebed")
    pattern = sprite("strata", name, at_step(stratum.colour, 2))
    return tiled(pattern.image, WIDTH + _PATTERN_SIZE, HEIGHT + _PATTERN_SIZE)
