"""A palette image as a PNG file.

Pillow's own writer spends half of a picture's whole cost in zlib. ISA-L deflates the same pixels
six times faster and no larger, so the four chunks round them are written here.
"""

from struct import pack

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def encode(inks: Image.Image, palette: bytes) -> bytes:
    # Cropping past the edge pads each row with the zero byte that says "no filter".
    rows = inks.crop((-1, 0, *inks.size)).tobytes()
    chunks = (
        b"IHDR" + pack(">2I2B3x", *inks.size, _BITS, _INDEXED),
        b"PLTE" + palette.ljust(3 * 2**_BITS, b"\0"),
        b"IDAT" + isal_zlib.compress(rows, 1),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        pack(">I", len(chunk) - 4) + chunk + pack(">I", isal_zlib.crc32(chunk)) for chunk in chunks
    )
