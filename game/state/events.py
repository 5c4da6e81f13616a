"""The events that happen in a run. The same record is an entry of a summary and of the journal.

The Maw is the monster that besieges the village, and a soul is a villager.
"""

from bisect import insort
from dataclasses import dataclass
from enum import StrEnum, auto
from operator import attrgetter

from game.state.ids import Ids, ids
from game.state.run import Cause
from game.units import FOOD, WATER, Count


class Happened(StrEnum):
    """The kinds of event. Each comment says what `Event.subject` and `Event.amount` hold."""

    DISCOVERY = auto()  # subject: the discovery
    STRATUM_REACHED = auto()  # subject: the stratum
    PICK_BROKE = auto()  # subject: the pick
    QUEUE_EMPTY = auto()
    CRAFTED = auto()  # subject: the recipe whose order is finished
    BUILT = auto()  # subject: the building; amount: how many there now are
    TANK_DRY = auto()  # subject: the building that ran out of fuel
    STORE_EMPTY = auto()  # subject: food or water
    HUNGER = auto()  # amount: souls lost
    BLACK_ROT = auto()  # subject: the table entry whose effect caused the rot; amount: souls lost
    RITUAL_TOLL = auto()  # amount: souls lost
    BREACH_TOLL = auto()  # amount: souls lost
    MILESTONE = auto()  # amount: the population reached
    GOAL_DONE = auto()  # subject: the goal
    NODE_LEARNED = auto()  # subject: the skill; amount: its new level
    REQUEST_OPENED = auto()  # subject: the scene of a tale
    REQUEST_FULFILLED = auto()  # subject: the scene; found only in journals of version 0.1.0
    REQUEST_DENIED = auto()  # subject: the scene; found only in journals of version 0.1.0
    TALE_ANSWERED = auto()  # subject: the answer
    TALE_UPSHOT = auto()  # subject: an answer's later outcome; amount: the day its scene opened
    MAW_ARRIVED = auto()  # subject: the side
    WALLS_DOWN = auto()  # subject: the side
    OMEN_BEGAN = auto()  # subject: the omen
    TRIAL_JUDGED = auto()  # subject: the omen that ended; amount: its score in percent
    ROOM_OPENED = auto()  # subject: the room
    RELIC_KEPT = auto()  # subject: the relic
    SURGE = auto()  # amount: HP of wall lost to an extra bite, provoked by work by hand
    RITUAL = auto()  # amount: rituals so far
    HOLLOW_BANKED = auto()  # amount: chambers of Black Hollow entered; the loot was brought home
    HOLLOW_BUST = auto()  # amount: chambers of Black Hollow entered; the loot was lost
    CALLING_CHOSEN = auto()  # subject: the calling, or empty for none
    FEAT_DONE = auto()  # subject: the feat
    LANDMARK_LEFT = auto()  # subject: the building that was given up in a change of calling
    GRAVE_RECOVERED = auto()  # amount: the generation
    LOOK_EARNED = auto()  # subject: the look
    SEASON_WON = auto()
    BELL_ANSWERED = auto()  # amount: how many calls for help the player has answered in all runs
    SAVED_BY_BELL = auto()  # amount: how many players answered this player's call for help
    CLOCK_RELEASED = auto()  # the player gave up the delay that those answers had bought
    HALL_CUT = auto()  # amount: the refuge's new capacity
    FIRST_WENT_DOWN = auto()  # amount: souls in the first group to enter the refuge
    REFUGE_TOLL = auto()  # amount: souls lost in the refuge during a breach
    DOOR_SEALED = auto()  # amount: souls inside the refuge
    DIED = auto()  # subject: the cause; amount: the generation
    LEGACY_LEFT = auto()  # subject: the legacy; amount: the generation that left it
    GENERATION_STARTED = auto()  # subject: a relation, such as "niece"; amount: the generation


# For each kind whose subject is an id, the valid ids. The loader drops an event with any other.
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

_ROUTINE = {
    *(Happened.TANK_DRY, Happened.QUEUE_EMPTY, Happened.BLACK_ROT, Happened.REQUEST_OPENED),
    *(Happened.CRAFTED, Happened.RITUAL_TOLL),
}

# A summary does not list these, since its totals or the current state already show them.
NO_NEWS = frozenset({*_ROUTINE, Happened.DISCOVERY, Happened.HUNGER})

# These are too minor for the journal. `Game.emit` also leaves out repeated finds and buildings.
NO_STORY = frozenset(
    {
        *(*_ROUTINE, Happened.SURGE, Happened.PICK_BROKE, Happened.CLOCK_RELEASED),
        *(Happened.NODE_LEARNED, Happened.LOOK_EARNED, Happened.GOAL_DONE, Happened.HALL_CUT),
    }
)


@dataclass(slots=True)
class Event:
    kind: Happened
    at: Count  # game seconds on the run's clock
    day: Count
    subject: str = ""
    amount: Count = 0


_TIME_OF_EVENT = attrgetter("at")


def chronicle(events: list[Event], event: Event, max_events: int) -> None:
    """Insert an event in order of time, and keep only the latest `max_events`."""
    insort(events, event, key=_TIME_OF_EVENT)
    del events[:-max_events]
