"""Older code must refuse a save that has new keys. Otherwise it takes them for damage."""

from dataclasses import fields, is_dataclass
from enum import Enum
from hashlib import sha256
from typing import get_args

from bot.turns.news import News
from game.state.codec import HOLD, PROFILE, SAVE
from game.state.upgrades import SAVE_VERSION

# A digest of the keys and enum values that each version stores. Add lines, and never edit one.
DIGESTS = {
    7: "fe3f6066dc64",
    8: "8b41683754c9",
}


def stored_keys(kind, path):
    if is_dataclass(kind):
        for field in fields(kind):
            yield f"{path}.{field.name}"
            yield from stored_keys(field.type, f"{path}.{field.name}")
    elif isinstance(kind, type) and issubclass(kind, Enum):
        yield from (f"{path}={member.value}" for member in kind)
    else:
        for argument in get_args(kind):
            yield from stored_keys(argument, path)


def test_the_stored_keys_change_only_with_the_version():
    documents = {"save": SAVE.record, "profile": PROFILE.record, "hold": HOLD.record, "news": News}
    keys = sorted(key for name, kind in documents.items() for key in stored_keys(kind, name))
    digest = sha256(" ".join(keys).encode()).hexdigest()[:12]

    assert DIGESTS.get(SAVE_VERSION) == digest, (
        "The stored keys have changed. Add an Upgrade in game/state/upgrades.py, if you have not, "
        f"and give its version a line in DIGESTS: {digest}"
    )
