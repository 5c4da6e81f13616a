"""The model of retired.toml: entries that have left the tables, and that old saves may hold."""

from dataclasses import dataclass, field

from pydantic import model_validator

from game.units import Count, Permille, Positive


@dataclass(frozen=True, kw_only=True, eq=False)
class Retired:
    """A removed entry. A bare string in the table means `becomes`."""

    becomes: str = ""  # the id that replaces it, if any
    name: str = ""  # if set, the codex still shows it to those who found it
    amount: Positive = 1  # what a batch of a recipe made; an order is delivered at once
    # These are copied from a building's row, so that its price and its fuel can be paid back.
    cost: dict[str, Positive] = field(default_factory=dict)
    cost_increase: Permille = 0
    load: dict[str, Positive] = field(default_factory=dict)
    load_seconds: Count = 0

    @model_validator(mode="before")
    @classmethod
    def _from_id(cls, given: object) -> object:
        return {"becomes": given} if isinstance(given, str) else given
