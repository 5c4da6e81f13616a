"""Things that happen. An event is also its own journal entry."""

from bisect import insort
from dataclasses import dataclass
from enum import StrEnum, auto
from operator import attrgetter

from game.state.ids import Ids, ids
from game.state.run import Cause
from game.units import FOOD, WATER, Count


class Happened(StrEnum):
    """Each comment says what the event's subject and amount are."""

    DISCOVERY = auto()  # the discovery
    STRATUM_REACHED = auto()  # the stratum
    PICK_BROKE = auto()  # the pick
    QUEUE_EMPTY = auto()
    CRAFTED = auto()  # the recipe whose order is finished
    BUILT = auto()  # the building; how many stand
    TANK_DRY = auto()  # the building
    STORE_EMPTY = auto()  # food or water
    HUNGER = auto()  # ; souls lost
    BLACK_ROT = auto()  # the row whose rot it was; souls lost
    RITUAL_TOLL = auto()  # ; souls lost
    BREACH_TOLL = auto()  # ; souls lost
    MILESTONE = auto()  # ; the souls reached
    GOAL_DONE = auto()  # the goal
    NODE_LEARNED = auto()  # the skill; the node
    REQUEST_OPENED = auto()  # the scene
    REQUEST_FULFILLED = auto()  # the scene; only in journals of 0.1.0, as is the next
    REQUEST_DENIED = auto()  # the scene
    TALE_ANSWERED = auto()  # the answer
    TALE_UPSHOT = auto()  # the passage; the day of its figures
    MAW_ARRIVED = auto()  # the side
    WALLS_DOWN = auto()  # the side
    OMEN_BEGAN = auto()  # the omen
    TRIAL_JUDGED = auto()  # the omen; the score, in percent
    ROOM_OPENED = auto()  # the room
    RELIC_KEPT = auto()  # the relic
    SURGE = auto()  # ; HP lost
    RITUAL = auto()  # ; rituals so far
    HOLLOW_BANKED = auto()  # ; chambers entered
    HOLLOW_BUST = auto()  # ; chambers entered
    CALLING_CHOSEN = auto()  # the calling, or nothing for none
    FEAT_DONE = auto()  # the feat
    LANDMARK_LEFT = auto()  # the building
    GRAVE_RECOVERED = auto()  # ; the generation
    LOOK_EARNED = auto()  # the look
    SEASON_WON = auto()
    BELL_ANSWERED = auto()  # ; bells answered, in all runs
    SAVED_BY_BELL = auto()  # ; its answers
    CLOCK_RELEASED = auto()
    HALL_CUT = auto()  # ; the room in the refuge
    FIRST_WENT_DOWN = auto()  # ; souls
    REFUGE_TOLL = auto()  # ; souls lost
    DOOR_SEALED = auto()  # ; souls inside
    DIED = auto()  # the cause; the generation
    LEGACY_LEFT = auto()  # the legacy; the generation that left it
    GENERATION_STARTED = auto()  # the relation to the last digger; the generation


SUBJECTS: dict[Happened, Ids] = {
    Happened.DISCOVERY: ids("discoveries"),
    Happened.STRATUM_REACHED: ids("strata"),
    Happened.PICK_BROKE: ids("picks"),
    Happened.CRAFTED: ids("recipes"),
    Happened.BUILT: ids("buildings"),
    Happened.TANK_DRY: ids("buildings"),
    Happened.STORE_EMPTY: ids(also=(FOOD, WATER)),
    Happened.GOAL_DONE: ids("goals"),
    Happened.NODE_LEARNED: ids("skills"),
    Happened.REQUEST_OPENED: ids("tales"),
    Happened.REQUEST_FULFILLED: ids("tales"),
    Happened.REQUEST_DENIED: ids("tales"),
    Happened.TALE_ANSWERED: ids("answers"),
    Happened.TALE_UPSHOT: ids("passages"),
    Happened.MAW_ARRIVED: ids(also=("east", "west")),
    Happened.WALLS_DOWN: ids(also=("east", "west")),
    Happened.OMEN_BEGAN: ids("omens"),
    Happened.TRIAL_JUDGED: ids("omens"),
    Happened.ROOM_OPENED: ids("rooms"),
    Happened.RELIC_KEPT: ids("relics"),
    Happened.CALLING_CHOSEN: ids("callings", also=("",)),
    Happened.FEAT_DONE: ids("feats"),
    Happened.LANDMARK_LEFT: ids("buildings"),
    Happened.LOOK_EARNED: ids("looks"),
    Happened.LEGACY_LEFT: ids("legacies"),
    Happened.DIED: ids(also=tuple(Cause)),
}
"""The kinds whose subject is an id. An event whose subject has gone is dropped."""


_EVERYDAY = {
    *(Happened.TANK_DRY, Happened.QUEUE_EMPTY, Happened.BLACK_ROT, Happened.REQUEST_OPENED),
    *(Happened.CRAFTED, Happened.RITUAL_TOLL),
}

NO_NEWS = frozenset({*_EVERYDAY, Happened.DISCOVERY, Happened.HUNGER})
"""A summary counts these, or they are plain from the present. Listed, they would crowd it."""

NO_STORY = frozenset(
    {
        *(*_EVERYDAY, Happened.SURGE, Happened.PICK_BROKE, Happened.CLOCK_RELEASED),
        *(Happened.NODE_LEARNED, Happened.LOOK_EARNED, Happened.GOAL_DONE, Happened.HALL_CUT),
    }
)
"""Nobody would retell these, so the journal leaves them out, with all but a first find or build."""


@dataclass(slots=True)
class Event:
    kind: Happened
    at: Count
    day: Count
    subject: str = ""
    amount: Count = 0


_WHEN = attrgetter("at")


def chronicle(events: list[Event], event: Event, most: int) -> None:
    """Keep the latest events in order of time, however the seconds were cut into steps."""
    insort(events, event, key=_WHEN)
    del events[:-most]
