"""Notes that tell a player, once, what an update changed for them.

Loading an older save adds them to `Save.notes`, and the bot then moves them to its unread news.
They hold no text: `bot/screens/kit/note_words.py` words each kind.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from game.state.ids import Materials


class NoteKind(StrEnum):
    """Notes are shown in this order."""

    WORK_AND_BRACE = auto()  # what 0.4.0 changed for everyone
    OMENS_CHANGED = auto()  # the run has met omens, whose trials and marks have gone
    CHARCOAL_EXCHANGED = auto()  # `goods` is the coal that it became
    PIT_PAID_BACK = auto()  # `goods` is the charcoal pit's price and fuel
    TRAITS_KEPT = auto()  # the digger keeps a gift and a flaw, which heirs no longer get
    PERKS_RETURNED = auto()  # the digger had perks that changed, and chooses them again
    RELICS_CHANGED = auto()  # the run holds relics, whose figures may have changed


@dataclass(slots=True)
class Note:
    kind: NoteKind
    goods: Materials = field(default_factory=dict)
