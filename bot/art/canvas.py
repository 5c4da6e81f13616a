"""Pixels: sprites, the canvas that they are stamped on, and the finished PNG."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageChops

from bot.art import png
from bot.art.palette import BLACK, CLEAR, RGB, Ink

WIDTH = 256
"""Of every picture."""
RECENT_PLAYERS = 80
"""The size of a cache of what is one player's own. A sprite weighs 2 KB, and 2 bytes a pixel."""

_SOLID = bytes(0 if ink == CLEAR else 255 for ink in range(256))
_BAYER = bytes(8 + 16 * n for n in (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5))


@dataclass(frozen=True, slots=True)
class Picture:
    filename: str
    png: bytes
    alt: str


class Sprite:
    """Inks and the mask of those that are not clear. Sprites are shared, so never drawn on."""

    __slots__ = ("height", "image", "mask", "width")

    def __init__(self, image: Image.Image, mask: Image.Image | None = None) -> None:
        self.image, self.mask = image, mask or _solid(image.size, image.tobytes())
        self.width, self.height = image.size

    @classmethod
    def of(cls, size: tuple[int, int], inks: bytes) -> "Sprite":
        return cls(Image.frombytes("L", size, inks), _solid(size, inks))

    def recoloured(self, table: bytes) -> "Sprite":
        return Sprite(_recoloured(self.image, table), self.mask)

    def mirrored(self) -> "Sprite":
        return Sprite(self.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))

    def enlarged(self, times: int) -> "Sprite":
        size = (self.width * times, self.height * times)
        return Sprite(self.image.resize(size, Image.Resampling.NEAREST))

    def cropped(self, x: int, y: int, width: int, height: int) -> "Sprite":
        return Sprite(self.image.crop((x, y, x + width, y + height)))

    def outlined(self, ink: Ink = BLACK) -> "Sprite":
        """One pixel larger on every side."""
        image = Image.new("L", (self.width + 2, self.height + 2), CLEAR)
        for corner in ((0, 1), (2, 1), (1, 0), (1, 2)):
            image.paste(ink, corner, self.mask)
        image.paste(self.image, (1, 1), self.mask)
        return Sprite(image)


class Canvas:
    __slots__ = ("image",)

    def __init__(self, width: int, height: int, ink: Ink = CLEAR) -> None:
        self.image = Image.new("L", (width, height), ink)

    def fill(self, x: int, y: int, width: int, height: int, ink: Ink) -> None:
        self.image.paste(ink, (x, y, x + width, y + height))

    def frame(self, x: int, y: int, width: int, height: int, edge: Ink, inside: Ink) -> None:
        self.fill(x, y, width, height, edge)
        self.fill(x + 1, y + 1, width - 2, height - 2, inside)

    def cover(self, backdrop: Image.Image, x: int = 0, y: int = 0) -> None:
        self.image.paste(backdrop, (x, y))

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        self.image.paste(sprite.image, (x, y), sprite.mask)

    def stand(self, sprite: Sprite, middle: int, ground: int) -> None:
        self.stamp(sprite, middle - sprite.width // 2, ground - sprite.height)

    def spray(self, mask: Image.Image, x: int, y: int, ink: Ink) -> None:
        self.image.paste(ink, (x, y), mask)

    def fade_to(self, ink: Ink, y: int, height: int) -> None:
        """Across the whole width: the ink thickens over that many rows, and is solid below."""
        self.spray(_fade(self.image.width, height), 0, y, ink)
        self.fill(0, y + height, *self.image.size, ink)

    def relight(self, mask: Image.Image, x: int, y: int, table: bytes) -> None:
        """Pass what is already drawn under a mask through a look-up table."""
        under = self.image.crop((x, y, x + mask.width, y + mask.height))
        self.image.paste(_recoloured(under, table), (x, y), mask)

    def recolour(self, table: bytes) -> None:
        self.image = _recoloured(self.image, table)

    def sprite(self) -> Sprite:
        """It takes the pixels over, so draw no more."""
        return Sprite(self.image)

    def picture(self, filename: str, alt: str) -> Picture:
        return Picture(filename, png.encode([png.band(self.image)], RGB), alt)


def _solid(size: tuple[int, int], inks: bytes) -> Image.Image:
    return Image.frombytes("1", size, inks.translate(_SOLID), "raw", "1;8")


def _recoloured(image: Image.Image, table: bytes) -> Image.Image:
    """`Image.point` would spend longer on reading the table than this does on the pixels."""
    return Image.frombytes("L", image.size, image.tobytes().translate(table))


def tiled(pattern: Image.Image, width: int, height: int) -> Image.Image:
    strip, image = Image.new("L", (width, pattern.height)), Image.new("L", (width, height))
    for x in range(0, width, pattern.width):
        strip.paste(pattern, (x, 0))
    for y in range(0, height, pattern.height):
        image.paste(strip, (0, y))
    return image


def dithered(density: Image.Image) -> Image.Image:
    """A mask as dense as a grey image is light."""
    thresholds = tiled(Image.frombytes("L", (4, 4), _BAYER), *density.size)
    over = ImageChops.subtract(density, thresholds)
    return Image.frombytes("1", over.size, over.tobytes(), "raw", "1;8")


@lru_cache(maxsize=32)
def halo(width: int, height: int) -> Image.Image:
    """An oval mask, solid in the middle and fraying at the rim."""
    distance = Image.radial_gradient("L").resize((width, height))
    return dithered(distance.point(lambda far: (180 - far) * 5))


@lru_cache(maxsize=32)
def _fade(width: int, height: int) -> Image.Image:
    """A mask that thickens from nothing at the top to solid at the bottom."""
    return dithered(Image.linear_gradient("L").resize((width, height)))
