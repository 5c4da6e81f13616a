"""Generates the mine's tiles, which are never saved, from the seed and the number of rituals.

A stratum is a band of rows, given here by its `index`. It is a random mix of base materials, with
veins of ore and one-tile pockets (discoveries) laid over it. Each ritual that the player
performs (`astrolabe_uses`) adds more veins.
"""

from functools import cache, lru_cache
from struct import iter_unpack, unpack

from game.content import Content
from game.core import Game
from game.grid import DEPTH, STRATUM_ROWS, STRATUM_TILES, TILES, WIDTH, TileSet, with_neighbours
from game.seeded_random import noise

_VEIN_TILES = 9  # the average size of a vein
_VEIN_ROWS = 3


@cache
def tile_ids(content: Content) -> tuple[str, ...]:
    """Return the id of every kind of tile. A tile's code is its index here, and is never saved."""
    return (*content.materials, *content.discoveries)


def stratum_at(content: Content, depth: int) -> str:
    return list(content.strata)[depth // STRATUM_ROWS]


def stratum_tiles(game: Game, index: int) -> bytes:
    """Return a stratum as it was before any digging: one tile code for each position."""
    return _generate(game.content, game.save.seeds.terrain, index, game.run.astrolabe_uses)


def tile_at(game: Game, position: int) -> str:
    index, offset = divmod(position, STRATUM_TILES)
    return tile_ids(game.content)[stratum_tiles(game, index)[offset]]


def revealed(game: Game) -> TileSet:
    """Return the tiles that the player has seen, dug ones included."""
    seen = game.save.world.dug
    for _ in range(game.rules.digging.sight):
        seen = with_neighbours(seen)
    return seen


def row_masks(tiles: TileSet) -> list[int]:
    """Split a set of tiles into one 64-bit mask for each row."""
    return list(unpack(f"<{DEPTH}Q", tiles.to_bytes(TILES // 8, "little")))


def deposits(game: Game, index: int, material: str) -> TileSet:
    """Return a material's tiles in one stratum, including hidden and dug ones."""
    code = tile_ids(game.content).index(material)
    digits = stratum_tiles(game, index).translate(b"0" * code + b"1" + b"0" * (255 - code))
    return int(digits[::-1], 2) << index * STRATUM_TILES


def abundance(game: Game, material: str) -> dict[int, int]:
    """Return a rough count of a material's tiles by stratum index, richest stratum first."""
    found = {}
    for index, stratum in enumerate(game.content.strata.values()):
        veins = stratum.veins.get(material, 0)
        veins += stratum.ritual_veins.get(material, 0) * game.run.astrolabe_uses
        in_mix = STRATUM_TILES * stratum.mix.get(material, 0) // sum(stratum.mix.values())
        if tiles := in_mix + veins * _VEIN_TILES:
            found[index] = tiles
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


@lru_cache(maxsize=2048)
def _generate(content: Content, seed: int, index: int, rituals: int) -> bytes:
    stratum, codes = list(content.strata.values())[index], tile_ids(content)
    mix = noise(seed, f"mix:{index}", STRATUM_TILES)
    tiles = bytearray(mix.translate(_mix_table(content, index)))
    for material, count in stratum.veins.items():
        _lay_veins(tiles, codes.index(material), noise(seed, f"{material}:{index}", 5 * count))
    for material, count in stratum.ritual_veins.items():
        random_bytes = noise(seed, f"ritual:{material}:{index}", 5 * count * rituals)
        _lay_veins(tiles, codes.index(material), random_bytes)
    for pocket, count in stratum.pockets.items():
        code = codes.index(pocket)
        for (place,) in iter_unpack("<H", noise(seed, f"{pocket}:{index}", 2 * count)):
            tiles[place % STRATUM_TILES] = code
    return bytes(tiles)


@cache
def _mix_table(content: Content, index: int) -> bytes:
    """Return a table from a random byte to a tile code, in the proportions of the stratum's mix."""
    mix, codes = list(content.strata.values())[index].mix, tile_ids(content)
    pool = [codes.index(material) for material, weight in mix.items() for _ in range(weight)]
    return bytes(pool[byte * len(pool) // 256] for byte in range(256))


def _lay_veins(tiles: bytearray, code: int, random_bytes: bytes) -> None:
    """Write veins of three ragged rows. Each takes 5 bytes: 2 to place it, 1 for each row."""
    runs = [bytes([code]) * width for width in (2, 3, 3, 4)]
    for place, *rows in iter_unpack(f"<H{_VEIN_ROWS}B", random_bytes):
        y, x = divmod(place, WIDTH - 5)
        start = y % (STRATUM_ROWS - _VEIN_ROWS + 1) * WIDTH + x
        for shape in rows:
            run, left = runs[shape & 3], start + shape % 3
            tiles[left : left + len(run)] = run
            start += WIDTH
