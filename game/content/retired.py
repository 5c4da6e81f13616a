"""The model of retired.toml: entries that have left the tables, and that old saves may hold."""

from dataclasses import dataclass

from pydantic import model_validator


@dataclass(frozen=True, kw_only=True, eq=False)
class Retired:
    """A removed entry. A bare string in the table means `becomes`."""

    becomes: str = ""  # the id that replaces it, if any
    name: str = ""  # if set, the codex still shows it to those who found it

    @model_validator(mode="before")
    @classmethod
    def _from_id(cls, given: object) -> object:
        return {"becomes": given} if isinstance(given, str) else given
