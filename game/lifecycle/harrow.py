"""Harrow codes: a map's seed and its challenges (handicaps) in ten characters, for sharing.

A code is a number in base 32: 30 bits of seed, a 10-bit mask of challenges and a 10-bit checksum.
"""

from collections.abc import Iterable
from zlib import crc32

from game.content import Content
from game.core import Game
from game.refusals import Reason, Refusal

TERRAINS = 2**30  # the number of map seeds
CHALLENGE_SETS = 2**10  # the number of masks

# Crockford's base 32 leaves out the letters that are mistaken for digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_FIX_TYPOS = str.maketrans("OIL", "011", "- ")
_LENGTH = 10
_CHECKSUMS = 2**10


def code(game: Game) -> str:
    return encode(game.save.seeds.terrain, as_bits(game.content, game.run.challenges))


def as_bits(content: Content, challenges: Iterable[str]) -> int:
    return sum(1 << content.challenges[key].harrow_bit for key in set(challenges))


def from_bits(content: Content, mask: int) -> list[str]:
    return [key for key, entry in content.challenges.items() if mask >> entry.harrow_bit & 1]


def merge(content: Content, typed: str | None, added: Iterable[str]) -> tuple[int | None, int, int]:
    """Return a code's seed (None with no code), its mask, and the mask with `added` challenges."""
    terrain, shared = decode(content, typed) if typed else (None, [])
    return terrain, as_bits(content, shared), as_bits(content, [*shared, *added])


def encode(terrain: int, mask: int) -> str:
    payload = terrain * CHALLENGE_SETS + mask
    number = payload * _CHECKSUMS + _checksum(payload)
    text = "".join(_ALPHABET[number >> 5 * place & 31] for place in reversed(range(_LENGTH)))
    return f"{text[:5]}-{text[5:]}"


def decode(content: Content, typed: str) -> tuple[int, list[str]]:
    """Return the terrain seed and the ids of the challenges, or refuse an invalid code."""
    invalid = Refusal(Reason.BAD_HARROW, typed[:100])
    text = typed.strip(" `\n").upper().translate(_FIX_TYPOS)
    if len(text) != _LENGTH or not set(text) <= set(_ALPHABET):
        raise invalid
    number = sum(_ALPHABET.index(char) << 5 * place for place, char in enumerate(reversed(text)))
    payload, checksum = divmod(number, _CHECKSUMS)
    terrain, mask = divmod(payload, CHALLENGE_SETS)
    challenges = from_bits(content, mask)
    if checksum != _checksum(payload) or len(challenges) != mask.bit_count():
        raise invalid
    return terrain, challenges


def _checksum(payload: int) -> int:
    return crc32(payload.to_bytes(5)) % _CHECKSUMS
