"""The parts of a unit that yields have earned and not yet paid."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.state.ids import MaterialId, RecipeId
from game.units import UNIT

Remainder = Annotated[int, Field(gt=-100 * UNIT, lt=100 * UNIT)]
"""In `UNIT` sub-units. It is negative where a lucky tile has paid ahead."""


@dataclass(slots=True)
class Remainders:
    """Each source has its own, so that one cannot change what another has promised."""

    dug: dict[MaterialId, Remainder] = field(default_factory=dict)
    crafted: dict[RecipeId, Remainder] = field(default_factory=dict)
    gathered: dict[str, Remainder] = field(default_factory=dict)  # by forage
    given: dict[str, Remainder] = field(default_factory=dict)  # by good, from deals at dawn
    walled: dict[MaterialId, Remainder] = field(default_factory=dict)  # HP, from deals at dawn
