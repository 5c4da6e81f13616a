"""The table of feats: what each calling can do that no other can."""

from dataclasses import field

from game.content.effects import Deal
from game.content.entry import entry


@entry
class Feat:
    name: str
    calling: str
    pitch: str  # sells it to a newcomer, in one sentence with no figures
    counsel: str  # when to use it
    story: str  # told once it is done
    deal: Deal  # with the whole price
    then: list[Deal] = field(default_factory=list)  # follows for free; a perk may replace it
