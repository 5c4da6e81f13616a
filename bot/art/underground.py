"""The window on the mine round the digger."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.art.canvas import Canvas, Sprite, halo, tiled
from bot.art.figure import Look, miniature
from bot.art.palette import INKS, Ink, lighting, toned, wash
from bot.art.sprites import own_or, sprite
from bot.art.tiles import TILE, UNSEEN, Rock, Sides, Tile, face, faces, scanlines, tunnel
from game.grid import DEPTH, SHAFT_X, STRATUM_ROWS, TileSet
from game.grid import WIDTH as WORLD_WIDTH

COLUMNS, ROWS = 23, 12
WIDTH, HEIGHT = COLUMNS * TILE, ROWS * TILE
SHAFT_COLUMN = 9

_PATTERN = 48
_SCAFFOLD = {(True, True): "crossing", (True, False): "post", (False, True): "plank"}
_RUBBLE = Rock("rubble", INKS["stone5"])
_ROW = (1 << WORLD_WIDTH) - 1
_STRIP = (ROWS + 2) * WORLD_WIDTH
_WHOLE_STRIP = (1 << _STRIP) - 1
_DIGITS = bytes.maketrans(b"01", b"\0\1")

Flags = bytes
"""A 0 or a 1 for each tile of the window's rows, and of one more row above and below."""


class Stratum(NamedTuple):
    id: str
    name: str
    colour: Ink
    host: Rock  # Its commonest, in the stratum's hue: a mine with nothing hidden still shows where.


class Window(NamedTuple):
    left: int
    top: int

    @classmethod
    def around(cls, digger: tuple[int, int] | None) -> "Window":
        """It keeps the shaft under the windlass while the digger is near it."""
        x, y = digger or (SHAFT_X, 0)
        left = min(max(SHAFT_X - SHAFT_COLUMN, x - COLUMNS + 7), x - 6)
        top = y - ROWS // 2
        return cls(max(0, min(left, WORLD_WIDTH - COLUMNS)), max(0, min(top, DEPTH - ROWS)))

    @property
    def is_torn(self) -> bool:
        """Whether rock is left out between it and the surface."""
        return self != (SHAFT_X - SHAFT_COLUMN, 0)

    def flags(self, tiles: TileSet, *, with_sky: bool = False) -> Flags:
        strip = (tiles << WORLD_WIDTH | _ROW * with_sky) >> self.top * WORLD_WIDTH & _WHOLE_STRIP
        return f"{strip:0{_STRIP}b}".encode().translate(_DIGITS)[::-1]

    def flags_at(self, positions: Iterable[int]) -> Flags:
        flags, first = bytearray(_STRIP), (self.top - 1) * WORLD_WIDTH
        for position in positions:
            if 0 <= position - first < _STRIP:
                flags[position - first] = 1
        return bytes(flags)


class Mine(NamedTuple):
    window: Window
    strata: tuple[Stratum, ...]
    codes: bytes  # Of the whole width of the window's rows.
    rocks: tuple[Rock, ...]  # By tile code.
    dug: Flags
    rubble: Flags
    revealed: Flags
    planned: Flags

    def stratum_at(self, y: int) -> Stratum:
        return self.strata[y // STRATUM_ROWS]


def draw_mine(canvas: Canvas, mine: Mine) -> None:
    left, top = mine.window
    for y in range(top, top + ROWS):
        if y == top or y % STRATUM_ROWS == 0:
            phase = y * TILE % _PATTERN
            box = (0, phase, WIDTH + _PATTERN, phase + HEIGHT)
            rock = bedrock(mine.stratum_at(y)).crop(box)
            canvas.cover(rock, -(left * TILE % _PATTERN), (y - top) * TILE)
    inks = b"".join(map(scanlines, _tile_rows(mine)))
    canvas.stamp(Sprite.of((WIDTH, HEIGHT), inks), 0, 0)


def draw_digger(canvas: Canvas, window: Window, look: Look, x: int, y: int) -> None:
    middle, feet = (x - window.left) * TILE + TILE // 2, (y - window.top + 1) * TILE
    canvas.relight(halo(60, 52), middle - 30, max(0, feet - 32), lighting(1))
    canvas.relight(halo(26, 24), middle - 13, max(0, feet - 18), wash("wood", 2))
    canvas.stand(miniature(look), middle + 1, feet)


def _tile_rows(mine: Mine) -> Iterator[list[Tile]]:
    (left, top), _, codes, rocks, dug, rubble, seen, planned = mine
    for row, y in enumerate(range(top, top + ROWS)):
        if row == 0 or y % STRATUM_ROWS == 0:
            host = mine.stratum_at(y).host
            plain = faces(rocks, host)
        tiles, start = [], (row + 1) * WORLD_WIDTH
        for at in range(start + left, start + left + COLUMNS):
            if dug[at]:
                around = _sides(dug, at)
                tiles.append(tunnel(around, host.colour, _fitting(at - start, y, around)))
            elif planned[at] or rubble[at]:
                rock = rocks[codes[at - WORLD_WIDTH]] if seen[at] else None
                route = _sides(planned, at) if planned[at] else None
                tiles.append(face(_RUBBLE if rubble[at] else rock, host, route))
            else:
                tiles.append(plain[codes[at - WORLD_WIDTH]] if seen[at] else UNSEEN)
        yield tiles


def _sides(flags: Flags, at: int) -> Sides:
    x = at % WORLD_WIDTH
    west, east = x > 0 and flags[at - 1], x < WORLD_WIDTH - 1 and flags[at + 1]
    return west, east, flags[at - WORLD_WIDTH], flags[at + WORLD_WIDTH]


def _fitting(x: int, y: int, around: Sides) -> str | None:
    west, east, above, below = around
    if x == SHAFT_X or ((above or below) and not (west or east)):
        return "ladder"
    if above:
        return _SCAFFOLD.get((x % 6 == 2, y % 4 == 1))
    beat = (x + 2 * y) % 6
    return "lamp" if beat == 0 else "prop" if beat == 3 and not below else None


@lru_cache(maxsize=1)
def tear() -> Sprite:
    """Marks the rock left out between the surface and the window."""
    edge = sprite("scenery", "tear", INKS["soil3"])
    return Sprite(tiled(edge.image, WIDTH, edge.height))


@lru_cache(maxsize=8)
def bedrock(stratum: Stratum) -> Image.Image:
    pattern = sprite("strata", own_or("strata", stratum.id, "stonebed"), toned(stratum.colour, 2))
    return tiled(pattern.image, WIDTH + _PATTERN, HEIGHT + _PATTERN)
