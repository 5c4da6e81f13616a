"""Lettering, in the bitmap font of data/font.toml."""

from functools import lru_cache

from bot.art.canvas import Sprite
from bot.art.palette import BLACK, CLEAR, INKS, Ink, read_data

HEIGHT = 9
WHITE = INKS["bone9"]


def _read_glyphs() -> dict[str, list[bytes]]:
    glyphs = {" ": [b".."] * HEIGHT}
    for letters, grid in read_data("font").items():
        lines = (line.encode().split() for line in grid.splitlines())
        for letter, *rows in zip(letters, *lines, strict=True):
            glyphs[letter] = rows + [b"." * len(rows[0])] * (HEIGHT - len(rows))
    return glyphs


GLYPHS = _read_glyphs()


@lru_cache(maxsize=24)
def text(words: str, ink: Ink = WHITE) -> Sprite:
    return _inked(_rows(words), ink)


@lru_cache(maxsize=16)
def label(words: str, ink: Ink = WHITE) -> Sprite:
    """Outlined, to be read over anything."""
    return _inked(_rows(words), ink).outlined()


@lru_cache(maxsize=64)
def chip(words: str, ink: Ink = WHITE) -> Sprite:
    """On a dark plate with clipped corners."""
    lines = [b"kkkk" + row.replace(b".", b"k") + b"kkkk" for row in _rows(words)]
    blank = b"k" * len(lines[0])
    rim = b"." + blank[2:] + b"."
    return _inked([rim, blank, blank, *lines, rim], ink)


def width_of(words: str) -> int:
    return len(_rows(words)[0])


def shortened(words: str, width: int) -> str:
    """As much of the words as fits in a width."""
    kept = len(words)
    fitting = words
    while width_of(fitting) > width:
        kept -= 1
        fitting = words[:kept].rstrip() + ".."
    return fitting


def _rows(words: str) -> list[bytes]:
    glyphs = [GLYPHS.get(letter, GLYPHS["?"]) for letter in words]
    return [b".".join(row) for row in zip(*glyphs, strict=True)]


def _inked(rows: list[bytes], ink: Ink) -> Sprite:
    inks = b"".join(rows).translate(bytes.maketrans(b"#k.", bytes((ink, BLACK, CLEAR))))
    return Sprite.of((len(rows[0]), len(rows)), inks)
