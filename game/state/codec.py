"""Converts saves, profiles and Holds (a server's fortress) to and from their stored JSON.

Every stored document begins with its format version, as in `{"version":7,...`.
"""

from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from game.compiled import restore_field_types
from game.state.hold import Hold
from game.state.profile import Profile
from game.state.save import Save
from game.state.upgrades import SAVE_VERSION, UPGRADES, Document

T = TypeVar("T")

_VERSION_PREFIX = b'{"version":%d,' % SAVE_VERSION


class Format(Generic[T]):
    """How one type of record is stored. `summary_keys` names its fields that are a `Summary`."""

    def __init__(self, record: type[T], *, summary_keys: tuple[str, ...] = ()) -> None:
        restore_field_types(record)
        self.record, self.adapter = record, TypeAdapter(record)
        self._summary_keys = summary_keys

    def dump(self, value: T, *, omit_defaults: bool = False) -> bytes:
        json = self.adapter.dump_json(value, by_alias=True, exclude_defaults=omit_defaults)
        if json == b"{}":  # With no field to follow it, the version takes no comma.
            return _VERSION_PREFIX.removesuffix(b",") + b"}"
        return _VERSION_PREFIX + json.removeprefix(b"{")

    def read(self, data: bytes) -> T | None:
        """Parse a document. Return None if it is damaged or of another version."""
        if not data.startswith(_VERSION_PREFIX):
            return None
        json = b"{" + data.removeprefix(_VERSION_PREFIX)
        try:
            return self.adapter.validate_json(json, extra="forbid")
        except ValidationError:
            return None

    def upgrade(self, document: Document, from_version: int) -> None:
        """Bring a parsed document to the present version, in place."""
        for upgrade in UPGRADES[from_version - 1 :]:
            if upgrade.save and self.record is Save:
                upgrade.save(document)
            if upgrade.profile and self.record is Profile:
                upgrade.profile(document)
            if upgrade.hold and self.record is Hold:
                upgrade.hold(document)
            for summary in map(document.get, self._summary_keys):
                if upgrade.summary and isinstance(summary, dict):
                    upgrade.summary(summary)


SAVE = Format(Save, summary_keys=("summary", "ledger"))
PROFILE = Format(Profile)
HOLD = Format(Hold)
