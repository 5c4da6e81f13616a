"""A backup ends with the SHA-256 of its pages. SQLite ignores bytes past the last page, so the
file is still an ordinary database.
"""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

_SMALLEST_PAGE = 512
_STEP_BYTES = 1 << 20


def append(backup: Path, between_steps: Callable[[], None]) -> None:
    with backup.open("r+b") as stream:
        stream.write(_digest(stream, backup.stat().st_size, between_steps))
        stream.flush()
        os.fsync(stream)


def matches(backup: Path) -> bool:
    """A backup from before 0.3.0 ends at its last page, and has no checksum to fail."""
    size = backup.stat().st_size
    if not (extra := size % _SMALLEST_PAGE):
        return True
    with backup.open("rb") as stream:
        return _digest(stream, size - extra, lambda: None) == stream.read()


def _digest(stream: BinaryIO, length: int, between_steps: Callable[[], None]) -> bytes:
    digest = hashlib.sha256()
    for start in range(0, length, _STEP_BYTES):
        digest.update(stream.read(min(_STEP_BYTES, length - start)))
        between_steps()
    return digest.digest()
