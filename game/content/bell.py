"""The figures of the bell."""

from typing import Annotated

from pydantic import Field

from game.content.entry import entry
from game.units import DAY, Count

_Span = Annotated[int, Field(gt=0, le=100 * DAY)]


@entry
class BellRules:
    lead_seconds: _Span
    quiet_seconds: _Span
    rest_seconds: _Span
    answers: Annotated[int, Field(gt=0, le=10)]
    hold_seconds: _Span
    offered_day: Count
