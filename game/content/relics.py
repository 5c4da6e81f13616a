"""The sealed rooms and what lies in them: rooms.toml and relics.toml."""

from typing import Annotated

from pydantic import Field

from game.content.effects import Effects
from game.content.entry import Colour, entry
from game.content.line import Requirement
from game.grid import STRATUM_ROWS
from game.units import Count, Positive

OFFERED = 3
"""Relics in a room."""


@entry
class Room:
    name: str
    door: str
    metres: Annotated[int, Field(ge=0, lt=STRATUM_ROWS)]
    first_day: Count = 0
    title: str
    page: Annotated[str, Field(max_length=1_200)]


@entry
class Relic:
    name: str
    blurb: str
    colour: Colour
    rooms: tuple[Positive, Positive]  # the first and the last that may hold it
    gift: Effects
    price: Effects
    deed: Requirement | None = None  # which adds it to the pool

    def suits(self, room_number: int) -> bool:
        return self.rooms[0] <= room_number <= self.rooms[1]
