"""Stored documents as JSON. Each opens with its version."""

from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from game.state.copying import copier
from game.state.hold import Hold
from game.state.profile import Profile
from game.state.save import Save
from game.state.upgrades import SAVE_VERSION, UPGRADES, Document

T = TypeVar("T")

_STAMP = b'{"version":%d,' % SAVE_VERSION


class Format(Generic[T]):
    def __init__(self, record: type[T], *, summaries_at: tuple[str, ...] = ()) -> None:
        self.record, self.adapter = record, TypeAdapter(record)
        self._summaries_at = summaries_at

    def dump(self, value: T, *, sparse: bool = False) -> bytes:
        fields = self.adapter.dump_json(value, by_alias=True, exclude_defaults=sparse)[1:]
        return (_STAMP[:-1] if fields == b"}" else _STAMP) + fields

    def read(self, data: bytes) -> T | None:
        """None unless it is whole and of the present version."""
        if not data.startswith(_STAMP):
            return None
        try:
            return self.adapter.validate_json(b"{" + data[len(_STAMP) :], extra="forbid")
        except ValidationError:
            return None

    def upgrade(self, document: Document, version: int) -> None:
        for upgrade in UPGRADES[version - 1 :]:
            if upgrade.save and self.record is Save:
                upgrade.save(document)
            if upgrade.profile and self.record is Profile:
                upgrade.profile(document)
            if upgrade.hold and self.record is Hold:
                upgrade.hold(document)
            for summary in map(document.get, self._summaries_at):
                if upgrade.summary and isinstance(summary, dict):
                    upgrade.summary(summary)


SAVE = Format(Save, summaries_at=("summary", "ledger"))
PROFILE = Format(Profile)
HOLD = Format(Hold)
dump_run, copy_run = SAVE.dump, copier(Save)
dump_profile, copy_profile = PROFILE.dump, copier(Profile)
