"""Models of omens.toml, and of the `[omens]` section of rules.toml.

An omen is a few days on which the Maw, the monster at the wall, changes its bite (the HP that it
eats in a day) or other rules. The omen asks for several kinds of work, its answers, each with an
aim (a quota). An offering is an answer that is a payment. A trial records the work, for scoring.
"""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.content.effects import Deal, Effects
from game.state.siege import OmenWork, Trial
from game.units import Count, Permille, Positive


@dataclass(frozen=True, kw_only=True, eq=False)
class OmenRules:
    introduced_on_day: Count  # when the /status screen first mentions omens
    first_day: Positive  # when the first omen begins
    every_days: Positive  # days from the start of one omen to the start of the next
    days: Positive  # how long an omen lasts
    late_day: Positive  # when aims reach their late value
    past_aim: Permille  # extra score for each doubling of the work beyond an aim
    marks: list[Positive]  # the score, in percent, that earns each mark (a grade)
    mark_holds_back: Permille  # the share of a day's growth of the bite that each mark undoes
    max_mean_bite: Permille  # the most that an omen may multiply the bite, averaged over its days


@dataclass(frozen=True, kw_only=True, eq=False)
class OmenAnswer:
    name: str
    aim: tuple[Positive, Positive]  # the work needed: on `first_day`, and from `late_day` on
    of: list[str] = field(default_factory=list)  # the ids or groups that count as this work
    deal: Deal | None = None  # the price and effect of an offering
    waits: bool = False  # the offering cannot be made before the omen begins
    lifts: bool = False  # making the offering once cancels the omen's effects


@dataclass(frozen=True, kw_only=True, eq=False)
class Omen:
    name: str
    sign: str  # the text shown before it begins
    blurb: str  # the text shown while it lasts
    is_helpful: bool = False  # it is an opportunity rather than a threat
    from_day: Count = 0  # the earliest day on which it may begin
    until_day: Count = 0  # the latest such day; zero for no limit
    effects: Effects
    last_day: Effects | None = None  # replaces `effects` on the omen's last day
    answers: Annotated[dict[OmenWork, OmenAnswer], Field(min_length=2)]

    def is_lifted_by(self, trial: Trial) -> bool:
        """Whether the player has made an offering that cancels this omen's effects."""
        offer = self.answers.get(OmenWork.OFFERED)
        return bool(offer and offer.lifts and trial.done.get(OmenWork.OFFERED))
