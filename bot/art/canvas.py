"""Drawing primitives: sprites, a canvas and the finished PNG. A pixel is an ink (palette index)."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageChops

from bot.art import png
from bot.art.palette import BLACK, CLEAR, RGB, Ink

WIDTH = 256  # The width in pixels of every picture, before the PNG encoder doubles it.
# The size of a cache that needs one entry per player. A sprite costs 2 KB plus 2 bytes a pixel.
PLAYER_CACHE_SIZE = 80

_OPACITY_BY_INK = bytes(0 if ink == CLEAR else 255 for ink in range(256))
# The thresholds of a 4 by 4 ordered (Bayer) dither.
_BAYER = bytes(8 + 16 * n for n in (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5))


@dataclass(frozen=True, slots=True)
class Picture:
    filename: str
    png: bytes
    alt: str  # The description for screen readers.


class Sprite:
    """An image of inks, with a mask of its opaque pixels. Sprites are cached: never draw on one."""

    __slots__ = ("height", "image", "mask", "width")

    def __init__(self, image: Image.Image, mask: Image.Image | None = None) -> None:
        self.image, self.mask = image, mask or _opaque_mask(image.size, image.tobytes())
        self.width, self.height = image.size

    @classmethod
    def from_inks(cls, size: tuple[int, int], inks: bytes) -> "Sprite":
        return cls(Image.frombytes("L", size, inks), _opaque_mask(size, inks))

    def recoloured(self, ink_table: bytes) -> "Sprite":
        return Sprite(_recoloured(self.image, ink_table), self.mask)

    def mirrored(self) -> "Sprite":
        return Sprite(self.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))

    def enlarged(self, factor: int) -> "Sprite":
        size = (self.width * factor, self.height * factor)
        return Sprite(self.image.resize(size, Image.Resampling.NEAREST))

    def repeated(self, width: int) -> "Sprite":
        return Sprite(tiled(self.image, width, self.height))

    def outlined(self, ink: Ink = BLACK) -> "Sprite":
        """Return a copy with a one-pixel outline, which makes it larger on every side."""
        image = Image.new("L", (self.width + 2, self.height + 2), CLEAR)
        for offset in ((0, 1), (2, 1), (1, 0), (1, 2)):
            image.paste(ink, offset, self.mask)
        image.paste(self.image, (1, 1), self.mask)
        return Sprite(image)


class Canvas:
    __slots__ = ("image",)

    def __init__(self, width: int, height: int, ink: Ink = CLEAR) -> None:
        self.image = Image.new("L", (width, height), ink)

    def fill(self, x: int, y: int, width: int, height: int, ink: Ink) -> None:
        self.image.paste(ink, (x, y, x + width, y + height))

    def box(self, x: int, y: int, width: int, height: int, border_ink: Ink, fill_ink: Ink) -> None:
        self.fill(x, y, width, height, border_ink)
        self.fill(x + 1, y + 1, width - 2, height - 2, fill_ink)

    def paste(self, image: Image.Image, x: int = 0, y: int = 0) -> None:
        self.image.paste(image, (x, y))

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        """Draw a sprite's opaque pixels, with its top left corner at (x, y)."""
        self.image.paste(sprite.image, (x, y), sprite.mask)

    def stand(self, sprite: Sprite, centre_x: int, ground: int) -> None:
        """Draw a sprite centred on `centre_x`, with its bottom edge at the y `ground`."""
        self.stamp(sprite, centre_x - sprite.width // 2, ground - sprite.height)

    def fill_mask(self, mask: Image.Image, x: int, y: int, ink: Ink) -> None:
        self.image.paste(ink, (x, y), mask)

    def fade_to(self, ink: Ink, y: int, height: int) -> None:
        """Dither to an ink over `height` rows from `y`, and fill all the rows below with it."""
        self.fill_mask(_fade_mask(self.image.width, height), 0, y, ink)
        self.fill(0, y + height, *self.image.size, ink)

    def relight(self, mask: Image.Image, x: int, y: int, ink_table: bytes) -> None:
        """Recolour the pixels under a mask, through a look-up table from old ink to new."""
        under = self.image.crop((x, y, x + mask.width, y + mask.height))
        self.image.paste(_recoloured(under, ink_table), (x, y), mask)

    def recolour(self, ink_table: bytes) -> None:
        self.image = _recoloured(self.image, ink_table)

    def to_sprite(self) -> Sprite:
        """Return a sprite that shares these pixels. Do not draw on the canvas afterwards."""
        return Sprite(self.image)

    def to_picture(self, filename: str, alt: str) -> Picture:
        return Picture(filename, png.encode([png.double_and_compress(self.image)], RGB), alt)


def _opaque_mask(size: tuple[int, int], inks: bytes) -> Image.Image:
    return Image.frombytes("1", size, inks.translate(_OPACITY_BY_INK), "raw", "1;8")


def _recoloured(image: Image.Image, ink_table: bytes) -> Image.Image:
    """Map every pixel through a table, with `bytes.translate`: it is faster than `Image.point`."""
    return Image.frombytes("L", image.size, image.tobytes().translate(ink_table))


def tiled(pattern: Image.Image, width: int, height: int) -> Image.Image:
    strip, image = Image.new("L", (width, pattern.height)), Image.new("L", (width, height))
    for x in range(0, width, pattern.width):
        strip.paste(pattern, (x, 0))
    for y in range(0, height, pattern.height):
        image.paste(strip, (0, y))
    return image


def dithered(grey: Image.Image) -> Image.Image:
    """Convert a greyscale image to a 1-bit mask. The lighter an area, the more pixels are set."""
    thresholds = tiled(Image.frombytes("L", (4, 4), _BAYER), *grey.size)
    excess = ImageChops.subtract(grey, thresholds)
    return Image.frombytes("1", excess.size, excess.tobytes(), "raw", "1;8")


@lru_cache(maxsize=32)
def soft_oval(width: int, height: int) -> Image.Image:
    """Return an oval mask that is solid in the middle and dithers out towards the rim."""
    distance = Image.radial_gradient("L").resize((width, height))
    return dithered(distance.point(lambda radius: (180 - radius) * 5))


@lru_cache(maxsize=32)
def _fade_mask(width: int, height: int) -> Image.Image:
    return dithered(Image.linear_gradient("L").resize((width, height)))
