"""Models of omens.toml, and of the `[omens]` section of rules.toml.

An omen is a few days on which the Maw, the monster at the wall, changes its bite (the HP that it
eats in a day) or other rules. It has two answers, of which the player chooses one. An answer is a
kind of work with an aim (a quota). An offering is an answer that is a payment.
"""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.content.effects import Deal, Effects
from game.state.siege import OmenWork, Reward
from game.units import Count, Permille, Positive


@dataclass(frozen=True, kw_only=True, eq=False)
class OmenRules:
    introduced_on_day: Count  # when an omen can first be answered
    first_day: Positive  # when the first omen begins
    every_days: Positive  # days from the start of one omen to the start of the next
    days: Positive  # how long an omen lasts
    late_day: Positive  # when aims reach their late value
    past_aim: Permille  # extra score for each doubling of the work beyond an aim
    time_reward: Permille  # the share of a day's growth of the bite that a full answer undoes
    souls_reward: Permille  # the lots of souls that a full answer brings, in thousandths
    max_mean_bite: Permille  # the most that an omen may multiply the bite, averaged over its days


@dataclass(frozen=True, kw_only=True, eq=False)
class OmenAnswer:
    name: str
    work: OmenWork
    aim: tuple[Positive, Positive]  # the work needed: on `first_day`, and from `late_day` on
    of: list[str] = field(default_factory=list)  # the ids or groups that count as this work
    deal: Deal | None = None  # the price and effect of an offering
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
    answers: Annotated[dict[Reward, OmenAnswer], Field(min_length=len(Reward))]
