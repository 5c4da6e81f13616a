"""The figures of the refuge, and the ways that a line can end."""

from typing import Annotated

from pydantic import Field

from game.content.entry import entry
from game.units import WHOLE, Count, Positive

_Share = Annotated[int, Field(gt=0, le=WHOLE)]


@entry
class RefugeRules:
    price_shares: Annotated[list[_Share], Field(min_length=1, max_length=6)]
    hall_souls: Positive
    first_hall_hp: Positive
    dearer: _Share
    first_hall_days: Positive
    halls_per_day: Positive
    halls_at_once: Positive
    daily_share: _Share
    breach_toll: _Share
    told_of_day: Count
    told_for_days: Count
    urged_from_day: Count
    losing_days: Count
    lead_days: Count


@entry
class Ending:
    name: str
    hint: str
    picture: str  # in words
    text: str
    choice: str = ""
    price: str = ""


SEALED, SCATTERED, EMPTIED = "sealed", "scattered", "emptied"
"""The endings that come by themselves."""
