"""A PNG encoder for palette images, which also doubles their size.

Discord blurs pixel art that it has to enlarge, hence the doubling. Pillow's encoder is six times
slower than ISA-L's zlib, and cannot reuse rows that are already compressed, so it is not used.
"""

from collections.abc import Sequence
from struct import pack, unpack
from typing import NamedTuple

from PIL import Image

from db.compression import zlib

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _PALETTE_COLOUR_TYPE = 8, 3
_FILTER_NONE, _FILTER_UP = b"\0", b"\2"
_ZLIB_HEADER, _EMPTY_FINAL_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_BASE = 65521  # The modulus of the Adler-32 checksum.


class Band(NamedTuple):
    """A horizontal strip of an image, compressed by itself so that it can be reused in any PNG."""

    width: int  # In pixels after doubling, as is `height`.
    height: int
    deflated: bytes
    adler: int  # The Adler-32 checksum of the rows before compression.


def double_and_compress(image: Image.Image) -> Band:
    """Make a band from an image of mode "L", whose bytes are palette indexes."""
    width = 2 * image.width
    # Interleaving two copies of the image doubles each pixel horizontally.
    rows = unpack(f"{width}s" * image.height, Image.merge("LA", (image, image)).tobytes())
    repeat_row = _FILTER_UP + bytes(width)  # A row that does not differ from the one above.
    filtered = (repeat_row + _FILTER_NONE).join([_FILTER_NONE + rows[0], *rows[1:]]) + repeat_row
    deflater = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
    deflated = deflater.compress(filtered) + deflater.flush(zlib.Z_SYNC_FLUSH)
    return Band(width, 2 * image.height, deflated, zlib.adler32(filtered))


def encode(bands: Sequence[Band], palette: bytes) -> bytes:
    """Return a PNG file of the bands, stacked from the top down."""
    height = sum(band.height for band in bands)
    deflated = b"".join(band.deflated for band in bands)
    chunks = (
        b"IHDR" + pack(">2I2B3x", bands[0].width, height, _BIT_DEPTH, _PALETTE_COLOUR_TYPE),
        b"PLTE" + palette.ljust(3 * 2**_BIT_DEPTH, b"\0"),
        b"IDAT" + _ZLIB_HEADER + deflated + _EMPTY_FINAL_BLOCK + _checksum(bands),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        pack(">I", len(chunk) - 4) + chunk + pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def _checksum(bands: Sequence[Band]) -> bytes:
    """Combine the bands' Adler-32 checksums into one, as zlib's `adler32_combine` does."""
    high, low = 0, 1
    for band in bands:
        band_high, band_low = divmod(band.adler, 1 << 16)
        high += band_high + (low - 1) * (band.width + 1) * band.height
        low += band_low - 1
    return pack(">2H", high % _ADLER_BASE, low % _ADLER_BASE)
