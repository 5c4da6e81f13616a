"""Renders text as sprites, in the bitmap font of data/font.toml."""

from functools import lru_cache

from bot.art.canvas import Sprite
from bot.art.palette import BLACK, CLEAR, INKS, Ink, read_data

HEIGHT = 9  # Of a line of text, in pixels.
WHITE = INKS["bone9"]


def _read_glyphs() -> dict[str, list[bytes]]:
    """Return each character's rows of pixels, in which `#` is drawn and `.` is clear."""
    glyphs = {" ": [b".."] * HEIGHT}
    for letters, grid in read_data("font").items():
        lines = (line.encode().split() for line in grid.splitlines())
        for letter, *rows in zip(letters, *lines, strict=True):
            glyphs[letter] = rows + [b"." * len(rows[0])] * (HEIGHT - len(rows))
    return glyphs


GLYPHS = _read_glyphs()


@lru_cache(maxsize=24)
def text(words: str, ink: Ink = WHITE) -> Sprite:
    return _to_sprite(_rows(words), ink)


@lru_cache(maxsize=16)
def label(words: str, ink: Ink = WHITE) -> Sprite:
    """Render text with a black outline, so that it can be read on any background."""
    return _to_sprite(_rows(words), ink).outlined()


@lru_cache(maxsize=64)
def badge(words: str, ink: Ink = WHITE) -> Sprite:
    """Render text on a black plate with clipped corners."""
    lines = [b"kkkk" + row.replace(b".", b"k") + b"kkkk" for row in _rows(words)]
    blank = b"k" * len(lines[0])
    rim = b"." + blank[2:] + b"."
    return _to_sprite([rim, blank, blank, *lines, rim], ink)


def width_of(words: str) -> int:
    return len(_rows(words)[0])


def shortened(words: str, max_width: int) -> str:
    """Return the text, cut and ended with ".." if it is wider than `max_width` pixels."""
    length = len(words)
    fitting = words
    while width_of(fitting) > max_width:
        length -= 1
        fitting = words[:length].rstrip() + ".."
    return fitting


def _rows(words: str) -> list[bytes]:
    glyphs = [GLYPHS.get(letter, GLYPHS["?"]) for letter in words]
    return [b".".join(row) for row in zip(*glyphs, strict=True)]


def _to_sprite(rows: list[bytes], ink: Ink) -> Sprite:
    """Convert rows of characters to a sprite: `#` is the ink, `k` is black and `.` is clear."""
    inks = b"".join(rows).translate(bytes.maketrans(b"#k.", bytes((ink, BLACK, CLEAR))))
    return Sprite.from_inks((len(rows[0]), len(rows)), inks)
