"""What passes along a line: the traits that heirs bring, and the legacies that diggers leave."""

from game.content.effects import Effects
from game.content.entry import entry
from game.content.line import Requirement
from game.units import Positive

HEIRS = 3
"""How many stand ready."""


@entry
class Trait:
    name: str
    blurb: str
    about: str  # an heir's gift and flaw are never about the same thing
    effects: Effects
    is_flaw: bool = False
    deed: Requirement | None = None  # that adds it to the pool


@entry
class Legacy:
    """Its id is that of the skill whose work earns it."""

    name: str  # follows the digger's: Sigrun's Bond
    blurb: str
    effects: Effects  # after full service


@entry
class HandingOn:
    least_days: Positive
    told_days: Positive
    full_days: Positive
    legacies_kept: Positive
