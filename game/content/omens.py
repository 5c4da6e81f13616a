"""The Maw's moods: omens.toml, and the figures of rules.toml that time and score them."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from game.content.effects import Deal, Effects
from game.content.entry import entry
from game.state.omens import Trial, Way
from game.units import Count, Permille, Positive


@entry
class OmenRules:
    told_of_day: Count
    first_day: Positive
    every_days: Positive
    days: Positive
    late_day: Positive
    past_aim: Permille
    marks: list[Positive]
    mark_holds_back: Permille
    most_swollen: Permille


@entry
class OmenAnswer:
    name: str
    aim: tuple[Positive, Positive]  # for the first omen, and from `late_day` on
    of: list[str] = field(default_factory=list)  # the ids or groups that count
    deal: Deal | None = None
    waits: bool = False  # the deal cannot be made before the omen begins
    lifts: bool = False  # the deal, made once, spares the village the omen's effects


@entry
class Omen:
    name: str
    sign: str  # what the village sees before it
    blurb: str  # and under it
    chance: bool = False
    from_day: Count = 0
    until_day: Count = 0  # zero for never
    effects: Effects
    last_day: Effects | None = None  # in place of `effects`
    answers: Annotated[dict[Way, OmenAnswer], Field(min_length=2)]

    def is_lifted_by(self, trial: Trial) -> bool:
        offer = self.answers.get(Way.OFFERED)
        return bool(offer and offer.lifts and trial.done.get(Way.OFFERED))
