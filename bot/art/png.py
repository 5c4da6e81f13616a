"""Palette images as a PNG file, at twice their size.

Discord smooths a picture that it has to enlarge, which blurs pixel art. Pillow's own writer is six
times slower than ISA-L, and cannot reuse a part, so the four chunks are written here.
"""

from collections.abc import Sequence
from struct import pack, unpack
from typing import NamedTuple

from PIL import Image

from db.compression import zlib

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3
_NO_FILTER, _LESS_THE_ROW_ABOVE = b"\0", b"\2"
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_BASE = 65521


class Band(NamedTuple):
    """Whole rows, compressed with no reference to any others, so that it fits in any file."""

    width: int
    height: int
    deflated: bytes
    adler: int


def band(inks: Image.Image) -> Band:
    width = 2 * inks.width
    # Two equal channels, read as one, are each pixel twice.
    rows = unpack(f"{width}s" * inks.height, Image.merge("LA", (inks, inks)).tobytes())
    again = _LESS_THE_ROW_ABOVE + bytes(width)
    filtered = (again + _NO_FILTER).join([_NO_FILTER + rows[0], *rows[1:]]) + again
    deflater = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
    deflated = deflater.compress(filtered) + deflater.flush(zlib.Z_SYNC_FLUSH)
    return Band(width, 2 * inks.height, deflated, zlib.adler32(filtered))


def encode(bands: Sequence[Band], palette: bytes) -> bytes:
    """From the top down."""
    height = sum(each.height for each in bands)
    stream = (_ZLIB_HEADER, *(each.deflated for each in bands), _LAST_BLOCK, _checksum(bands))
    chunks = (
        b"IHDR" + pack(">2I2B3x", bands[0].width, height, _BITS, _INDEXED),
        b"PLTE" + palette.ljust(3 * 2**_BITS, b"\0"),
        b"IDAT" + b"".join(stream),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        pack(">I", len(chunk) - 4) + chunk + pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def _checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the rows, from that of each band, as zlib's `adler32_combine` has it."""
    high, low = 0, 1
    for each in bands:
        its_high, its_low = divmod(each.adler, 1 << 16)
        high += its_high + (low - 1) * (each.width + 1) * each.height
        low += its_low - 1
    return pack(">2H", high % _ADLER_BASE, low % _ADLER_BASE)
