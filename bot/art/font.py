"""Lettering, in the bitmap font of data/font.toml."""

from functools import lru_cache

from bot.art.canvas import Canvas, Sprite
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


@lru_cache(maxsize=2048)
def text(words: str, ink: Ink = WHITE) -> Sprite:
    glyphs = (GLYPHS.get(letter, GLYPHS["?"]) for letter in words)
    rows = [b".".join(row) for row in zip(*glyphs, strict=True)]
    inks = b"".join(rows).translate(bytes.maketrans(b"#.", bytes((ink, CLEAR))))
    return Sprite((len(rows[0]), HEIGHT), inks)


@lru_cache(maxsize=2048)
def label(words: str, ink: Ink = WHITE) -> Sprite:
    """Outlined, to be read over anything."""
    return text(words, ink).outlined()


@lru_cache(maxsize=1024)
def chip(words: str, ink: Ink = WHITE) -> Sprite:
    """On a dark plate with clipped corners."""
    lettering = text(words, ink)
    width, height = lettering.width + 8, HEIGHT + 4
    canvas = Canvas(width, height)
    canvas.fill(1, 0, width - 2, height, BLACK)
    canvas.fill(0, 1, width, height - 2, BLACK)
    canvas.stamp(lettering, 4, 3)
    return canvas.sprite()


def shortened(words: str, width: int) -> str:
    """As much of the words as fits in a width."""
    kept = len(words)
    fitting = words
    while text(fitting).width > width:
        kept -= 1
        fitting = words[:kept].rstrip() + ".."
    return fitting
