"""What every table's entries have in common."""

from dataclasses import dataclass, field
from typing import Annotated, TypeVar, dataclass_transform

from pydantic import ConfigDict, Field, with_config

T = TypeVar("T")

Colour = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def entry(cls: type[T]) -> type[T]:
    """A frozen record in which a misspelt key is an error. It hashes by identity, for caches."""
    record = dataclass(frozen=True, slots=True, kw_only=True, eq=False)(cls)
    return with_config(ConfigDict(extra="forbid"))(record)
