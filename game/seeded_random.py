"""Deterministic randomness. Each value is a hash of a seed and a key that names what is drawn.

There is no generator state, so a player cannot reroll a result by doing things in another order.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b, shake_128
from typing import TypeVar

T = TypeVar("T")


def draw(seed: int, key: str, below: int) -> int:
    return int.from_bytes(blake2b(f"{seed}:{key}".encode(), digest_size=8).digest()) % below


def between(seed: int, key: str, low: int, high: int) -> int:
    """Return an integer from `low` to `high`, both included."""
    return low + draw(seed, key, high - low + 1)


def one_of(seed: int, key: str, options: Sequence[T]) -> T:
    return options[draw(seed, key, len(options))]


def shuffled(seed: int, key: str, ids: Iterable[str]) -> list[str]:
    return sorted(ids, key=lambda each: (draw(seed, f"{key}:{each}", 2**32), each))


def noise(seed: int, key: str, length: int) -> bytes:
    return shake_128(f"{seed}:{key}".encode()).digest(length)
