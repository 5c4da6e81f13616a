"""Saves are stored as gzip, which makes them a quarter of the size and gives each a checksum."""

from contextlib import suppress

try:
    from isal import isal_zlib as zlib
except ImportError:  # ISA-L is several times faster, but has no wheel for some platforms.
    import zlib  # type: ignore[no-redef]

__all__ = ["is_damaged", "pack", "unpack", "zlib"]

_DAMAGE: tuple[type[Exception], ...] = (zlib.error, EOFError)  # type: ignore[assignment]
_GZIP = 31
_GZIP_MAGIC, _GZIP_HEADER_BYTES = b"\x1f\x8b", 10
_SALVAGE_STEP_BYTES = 64


def pack(save: bytes) -> bytes:
    return zlib.compress(save, 1, _GZIP)


def is_damaged(stored: bytes) -> bool:
    """A plain document has no checksum, but JSON never holds a zero byte."""
    if not stored.startswith(_GZIP_MAGIC):
        return b"\0" in stored
    with suppress(*_DAMAGE):
        zlib.decompress(stored, _GZIP)
        return False
    return True


def unpack(stored: bytes) -> bytes:
    """The save's JSON. Versions before 0.3.0 stored it plain.

    A save that fails its checksum comes back as far as it can be read, and never whole, so the
    loader keeps what it can and reports the damage.
    """
    if not stored.startswith(_GZIP_MAGIC):
        return stored
    with suppress(*_DAMAGE):
        return zlib.decompress(stored, _GZIP)
    inflater, readable = zlib.decompressobj(-zlib.MAX_WBITS), b""
    with suppress(*_DAMAGE):
        for start in range(_GZIP_HEADER_BYTES, len(stored), _SALVAGE_STEP_BYTES):
            readable += inflater.decompress(stored[start : start + _SALVAGE_STEP_BYTES])
    return readable[: max(0, readable.rfind(b"}"))]
