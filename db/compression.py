"""Compresses saves with gzip, which makes them a quarter of the size and gives each a checksum."""

from contextlib import suppress

try:
    from isal import isal_zlib as zlib
except ImportError:  # ISA-L is several times faster, but has no wheel for some platforms.
    import zlib  # type: ignore[no-redef]

__all__ = ["is_damaged", "pack", "unpack", "zlib"]  # The code that writes PNGs shares this `zlib`.

_ERRORS: tuple[type[Exception], ...] = (zlib.error, EOFError)  # type: ignore[assignment]
_GZIP_FORMAT = 31  # The value of zlib's `wbits` that selects gzip.
_GZIP_MAGIC, _GZIP_HEADER_BYTES = b"\x1f\x8b", 10
_SALVAGE_STEP_BYTES = 64  # A damaged save is read in pieces of this size, until one fails.


def pack(save: bytes) -> bytes:
    return zlib.compress(save, 1, _GZIP_FORMAT)


def _unpack_whole(stored: bytes) -> bytes | None:
    """Return the JSON, or None if it fails its checksum. Plain JSON is returned as it is."""
    try:
        return zlib.decompress(stored, _GZIP_FORMAT) if stored.startswith(_GZIP_MAGIC) else stored
    except _ERRORS:
        return None


def is_damaged(stored: bytes) -> bool:
    """Whether a document fails its checksum (if it is compressed) or contains a zero byte."""
    document = _unpack_whole(stored)
    return document is None or b"\0" in document


def unpack(stored: bytes) -> bytes:
    """Return the save's JSON.

    A save that fails its checksum comes back as far as it can be read, less its last closing brace,
    so the loader keeps what it can and reports the damage.
    """
    if (document := _unpack_whole(stored)) is not None:
        return document
    inflater, readable = zlib.decompressobj(-zlib.MAX_WBITS), b""
    with suppress(*_ERRORS):
        for start in range(_GZIP_HEADER_BYTES, len(stored), _SALVAGE_STEP_BYTES):
            readable += inflater.decompress(stored[start : start + _SALVAGE_STEP_BYTES])
    return readable[: max(0, readable.rfind(b"}"))]
