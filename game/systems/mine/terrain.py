"""The ground: a pure function of the seed and the position. The save keeps only what was dug."""

from functools import cache, lru_cache
from struct import iter_unpack

from game.content import Content
from game.core import Game
from game.draws import noise
from game.grid import STRATUM_ROWS, STRATUM_TILES, WIDTH, TileSet, spread


@cache
def tile_ids(content: Content) -> tuple[str, ...]:
    """What each byte of `layer` stands for. These codes are never saved."""
    return (*content.materials, *content.discoveries)


def stratum_at(content: Content, depth: int) -> str:
    return list(content.strata)[depth // STRATUM_ROWS]


def layer(game: Game, index: int) -> bytes:
    """One stratum as it was before any digging: a tile code for each position, hidden or not."""
    return _layer(game.content, game.save.seeds.terrain, index, game.run.astrolabe_uses)


def tile_at(game: Game, position: int) -> str:
    index, offset = divmod(position, STRATUM_TILES)
    return tile_ids(game.content)[layer(game, index)[offset]]


def revealed(game: Game) -> TileSet:
    """The tiles that the player has seen, dug ones included."""
    seen = game.save.world.dug
    for _ in range(game.rules.digging.sight):
        seen = spread(seen)
    return seen


def deposits(game: Game, index: int, material: str) -> TileSet:
    """Where a material lies in one stratum, hidden or not."""
    code = tile_ids(game.content).index(material)
    digits = layer(game, index).translate(b"0" * code + b"1" + b"0" * (255 - code))
    return int(digits[::-1], 2) << index * STRATUM_TILES


def abundance(game: Game, material: str) -> dict[int, int]:
    """The strata that are known to hold a material, richest first, with a rough count for each."""
    found = {}
    for index, stratum in enumerate(game.content.strata.values()):
        veins = stratum.veins.get(material, 0)
        veins += stratum.ritual_veins.get(material, 0) * game.run.astrolabe_uses
        in_mix = STRATUM_TILES * stratum.mix.get(material, 0) // sum(stratum.mix.values())
        if tiles := in_mix + veins * _VEIN_TILES:
            found[index] = tiles
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


_VEIN_TILES = 9
_VEIN_ROWS = 3


@lru_cache(maxsize=2048)
def _layer(content: Content, seed: int, index: int, rituals: int) -> bytes:
    stratum, codes = list(content.strata.values())[index], tile_ids(content)
    tiles = bytearray(noise(seed, f"mix:{index}", STRATUM_TILES).translate(_mix(content, index)))
    for material, count in stratum.veins.items():
        _lay_veins(tiles, codes.index(material), noise(seed, f"{material}:{index}", 5 * count))
    for material, count in stratum.ritual_veins.items():
        chance = noise(seed, f"ritual:{material}:{index}", 5 * count * rituals)
        _lay_veins(tiles, codes.index(material), chance)
    for pocket, count in stratum.pockets.items():
        code = codes.index(pocket)
        for (place,) in iter_unpack("<H", noise(seed, f"{pocket}:{index}", 2 * count)):
            tiles[place % STRATUM_TILES] = code
    return bytes(tiles)


@cache
def _mix(content: Content, index: int) -> bytes:
    """A table from a random byte to a tile code, in the proportions of the stratum's mix."""
    mix, codes = list(content.strata.values())[index].mix, tile_ids(content)
    pool = [codes.index(material) for material, weight in mix.items() for _ in range(weight)]
    return bytes(pool[byte * len(pool) // 256] for byte in range(256))


def _lay_veins(tiles: bytearray, code: int, chance: bytes) -> None:
    """A vein is three ragged rows: two bytes place it, and one more shapes each row."""
    runs = [bytes([code]) * width for width in (2, 3, 3, 4)]
    for place, *rows in iter_unpack(f"<H{_VEIN_ROWS}B", chance):
        y, x = divmod(place, WIDTH - 5)
        start = y % (STRATUM_ROWS - _VEIN_ROWS + 1) * WIDTH + x
        for shape in rows:
            run, left = runs[shape & 3], start + shape % 3
            tiles[left : left + len(run)] = run
            start += WIDTH
