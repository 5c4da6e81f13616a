"""The tables of the village's tales. cast.toml explains their keys."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from game.content.effects import Deal
from game.content.entry import entry
from game.units import Count


@entry
class Villager:
    name: str
    role: str


@entry
class Passage:
    """Some lines of the chronicle, and what they do to the run."""

    text: str
    deal: Deal = field(default_factory=Deal)


@entry
class Answer(Passage):
    label: Annotated[str, Field(max_length=40)]
    later: Annotated[list[Passage], Field(max_length=2)] = field(default_factory=list)
    after_days: Count = 0
    sequel: str = ""


@entry
class Scene:
    name: str
    who: str
    text: str
    answers: Annotated[dict[str, Answer], Field(min_length=2, max_length=4)]
    from_day: Count = 0


def passage_id(parent: str, part: str | int) -> str:
    """`garden.dig` for an answer, and `garden.dig.0` for what may come of it."""
    return f"{parent}.{part}"


def scene_id(passage: str) -> str:
    return passage.partition(".")[0]
