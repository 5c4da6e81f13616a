"""The window on the mine round the digger, and the depth gauge beside it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from PIL import Image

from bot.art.canvas import Canvas, Sprite, halo, tiled
from bot.art.figure import Look, miniature, portrait
from bot.art.palette import BLACK, INKS, Ink, lighting, toned, wash
from bot.art.sprites import own_or, sprite
from bot.art.tiles import TILE, UNSEEN, Rock, Scanlines, Sides, face, tunnel
from game.grid import DEPTH, SHAFT_X, STRATUM_ROWS, TileSet, positions_in, tile_set
from game.grid import WIDTH as WORLD_WIDTH

COLUMNS, ROWS = 23, 12
WIDTH, HEIGHT = COLUMNS * TILE, ROWS * TILE
SHAFT_COLUMN = 9
GAUGE_WIDTH, GAUGE_TOP, GAUGE_LENGTH = 26, 32, 84

_PATTERN = 48
_SCAFFOLD = {(True, True): "crossing", (True, False): "post", (False, True): "plank"}
_RUBBLE = Rock("rubble", INKS["stone5"])
_ROW = (1 << WORLD_WIDTH) - 1


@dataclass(frozen=True, slots=True)
class Stratum:
    id: str
    name: str
    colour: Ink
    host: Rock  # Its commonest, in the stratum's hue: a mine with nothing hidden still shows where.


@dataclass(frozen=True, slots=True)
class Mine:
    strata: tuple[Stratum, ...]
    codes_in_row: Callable[[int], bytes]
    rocks: Sequence[Rock]  # By tile code.
    dug: TileSet
    rubble: TileSet
    revealed: TileSet
    planned: Sequence[int]  # Positions.
    digger: tuple[int, int] | None  # None on the surface.
    deepest: int

    @property
    def level(self) -> int:
        return self.digger[1] if self.digger else 0

    def stratum_at(self, y: int) -> Stratum:
        return self.strata[y // STRATUM_ROWS]

    def window(self) -> tuple[int, int]:
        """The top left tile. It keeps the shaft under the windlass while the digger is near it."""
        x, y = self.digger or (SHAFT_X, 0)
        left = SHAFT_X - SHAFT_COLUMN
        left = min(max(left, x - COLUMNS + 7), x - 6)
        top = y - ROWS // 2
        return max(0, min(left, WORLD_WIDTH - COLUMNS)), max(0, min(top, DEPTH - ROWS))


def draw_mine(canvas: Canvas, mine: Mine, look: Look | None, y: int) -> None:
    """With no look, there is no living digger to draw."""
    left, top = mine.window()
    for row in range(ROWS):
        stratum = mine.stratum_at(top + row)
        if row == 0 or stratum is not mine.stratum_at(top + row - 1):
            phase = -(left * TILE % _PATTERN), (top + row) * TILE % _PATTERN
            box = (0, phase[1], WIDTH + _PATTERN, phase[1] + (ROWS - row) * TILE)
            canvas.cover(bedrock(stratum).crop(box), phase[0], y + row * TILE)
    rows = (zip(*tiles, strict=True) for tiles in _tile_rows(mine, left, top))
    inks = b"".join(map(b"".join, chain.from_iterable(rows)))
    canvas.stamp(Sprite((WIDTH, HEIGHT), inks), 0, y)
    if look and mine.digger:
        middle = (mine.digger[0] - left) * TILE + TILE // 2
        feet = y + (mine.level - top + 1) * TILE
        canvas.relight(halo(60, 52), middle - 30, max(y, feet - 32), lighting(1))
        canvas.relight(halo(26, 24), middle - 13, max(y, feet - 18), wash("wood", 2))
        canvas.stand(miniature(look), middle + 1, feet)


def draw_gauge(canvas: Canvas, mine: Mine, look: Look, y: int) -> None:
    """The digger's face over the strata, of which those not yet reached are dark."""
    x, top, band = WIDTH, y + GAUGE_TOP, GAUGE_LENGTH // len(mine.strata)
    canvas.frame(x, y - 1, GAUGE_WIDTH + 1, HEIGHT + 2, BLACK, INKS["slate1"])
    canvas.fill(x + 1, y, GAUGE_WIDTH, 27, INKS["slate4"])
    canvas.stamp(portrait(look), x + 2, y + 2)
    canvas.fill(x, y + 27, GAUGE_WIDTH, 1, BLACK)
    length = band * len(mine.strata)
    reached = mine.deepest // STRATUM_ROWS
    canvas.fill(x + 10, top - 1, 13, length + 2, BLACK)
    for number, stratum in enumerate(mine.strata):
        ink = toned(stratum.colour, 5 if number <= reached else 2)
        canvas.fill(x + 11, top + number * band, 11, band - 1, ink)
    canvas.fill(x + 15, top, 3, mine.deepest * length // DEPTH, BLACK)
    level = top + mine.level * length // DEPTH
    canvas.stamp(sprite("scenery", "pointer"), x + 3, level - 3)


def _tile_rows(mine: Mine, left: int, top: int) -> Iterator[list[Scanlines]]:
    # Each list starts a row above the window. The sky counts as dug, so the shaft opens on to it.
    dug = _rows_of((mine.dug ^ mine.rubble) << WORLD_WIDTH | _ROW, top)
    seen = _rows_of(mine.revealed << WORLD_WIDTH, top)
    rubble = _rows_of(mine.rubble << WORLD_WIDTH, top)
    first, last = (top - 1) * WORLD_WIDTH, (top + ROWS + 1) * WORLD_WIDTH
    planned = _rows_of(tile_set(at - first for at in mine.planned if first <= at < last), 0)
    for row, y in enumerate(range(top, top + ROWS), 1):
        codes = mine.codes_in_row(y)
        host = mine.stratum_at(y).host
        tiles = [UNSEEN] * COLUMNS
        known = (dug[row] | seen[row] | planned[row]) >> left & (1 << COLUMNS) - 1
        for column in positions_in(known):
            x = left + column
            if dug[row] >> x & 1:
                around = _sides(dug, row, x)
                tiles[column] = tunnel(around, host.colour, _fitting(x, y, around))
            else:
                rock = mine.rocks[codes[x]] if seen[row] >> x & 1 else None
                rock = _RUBBLE if rubble[row] >> x & 1 else rock
                route = _sides(planned, row, x) if planned[row] >> x & 1 else None
                tiles[column] = face(rock, host, route)
        yield tiles


def _rows_of(board: TileSet, first: int) -> list[int]:
    board = board >> first * WORLD_WIDTH & (1 << (ROWS + 2) * WORLD_WIDTH) - 1
    return [board >> row * WORLD_WIDTH & _ROW for row in range(ROWS + 2)]


def _sides(rows: list[int], row: int, x: int) -> Sides:
    here = rows[row]
    return here << 1 >> x & 1, here >> x + 1 & 1, rows[row - 1] >> x & 1, rows[row + 1] >> x & 1


def _fitting(x: int, y: int, around: Sides) -> str | None:
    west, east, above, below = around
    if x == SHAFT_X or ((above or below) and not (west or east)):
        return "ladder"
    if above:
        return _SCAFFOLD.get((x % 6 == 2, y % 4 == 1))
    beat = (x + 2 * y) % 6
    return "lamp" if beat == 0 else "prop" if beat == 3 and not below else None


@lru_cache(maxsize=8)
def bedrock(stratum: Stratum) -> Image.Image:
    pattern = sprite("strata", own_or("strata", stratum.id, "stonebed"), toned(stratum.colour, 2))
    return tiled(pattern.image, WIDTH + _PATTERN, HEIGHT + _PATTERN)
