"""The events that happen in a run. The same record is an entry of a summary and of the journal.

The Maw is the monster that besieges the village, and a breach is when it breaks in. A soul is a
villager, the refuge is their underground shelter, and an omen is a timed event that is scored.
"""

from bisect import insort
from dataclasses import dataclass
from enum import StrEnum, auto
from operator import attrgetter

from game.state.ids import Ids, ids, past_ids
from game.state.run import Cause
from game.units import FOOD, WATER, Count


class EventKind(StrEnum):
    """The comments say what `Event.subject` and `Event.amount` hold, where they are used."""

    DISCOVERY = auto()  # subject: the discovery
    STRATUM_REACHED = auto()  # subject: the stratum
    PICK_BROKE = auto()  # subject: the pick
    QUEUE_EMPTY = auto()  # every queued tile has been dug
    CRAFTED = auto()  # subject: the recipe whose order is finished
    BUILT = auto()  # subject: the building; amount: how many there now are
    TANK_DRY = auto()  # subject: the building that ran out of fuel
    STORE_EMPTY = auto()  # subject: food or water
    HUNGER = auto()  # amount: souls lost
    BLACK_ROT = auto()  # subject: the table entry whose effect caused the rot; amount: souls lost
    RITUAL_TOLL = auto()  # amount: souls who died in the days after a ritual
    BREACH_TOLL = auto()  # amount: souls lost
    MILESTONE = auto()  # amount: the population reached
    GOAL_DONE = auto()  # subject: the goal
    NODE_LEARNED = auto()  # subject: the skill; amount: its new level
    REQUEST_OPENED = auto()  # subject: the scene of a tale
    REQUEST_FULFILLED = auto()  # subject: the scene; found only in journals of version 0.1.0
    REQUEST_DENIED = auto()  # subject: the scene; found only in journals of version 0.1.0
    TALE_ANSWERED = auto()  # subject: the answer
    TALE_UPSHOT = auto()  # subject: an answer's later outcome; amount: the day its scene opened
    MAW_ARRIVED = auto()  # subject: the side, east or west, at which it reached the wall
    WALLS_DOWN = auto()  # subject: the side on which only the gate is left
    OMEN_BEGAN = auto()  # subject: the omen
    OMEN_ENDED = "trial_judged"  # its stored name; subject: the omen; amount: its score in percent
    ROOM_OPENED = auto()  # subject: the room
    RELIC_KEPT = auto()  # subject: the relic
    SURGE = auto()  # amount: HP of wall lost to an extra bite, provoked by work by hand
    RITUAL = auto()  # amount: rituals so far
    HOLLOW_BANKED = auto()  # amount: chambers of Black Hollow entered; the loot was brought home
    HOLLOW_BUST = auto()  # amount: chambers of Black Hollow entered; the loot was lost
    CALLING_CHOSEN = auto()  # subject: the calling (character class), or empty for none
    FEAT_DONE = auto()  # subject: the feat (a calling's special action)
    LANDMARK_LEFT = auto()  # subject: the building that was given up in a change of calling
    GRAVE_RECOVERED = auto()  # amount: the generation whose buried goods were dug up
    LOOK_EARNED = auto()  # subject: the cosmetic item
    SEASON_WON = auto()
    BELL_ANSWERED = auto()  # amount: how many calls for help the player has answered in all runs
    SAVED_BY_BELL = auto()  # amount: how many players answered this player's call for help
    CLOCK_RELEASED = auto()  # the player gave up the delay that those answers had bought
    HALL_CUT = auto()  # amount: the refuge's new capacity
    FIRST_WENT_DOWN = auto()  # amount: souls in the first group to enter the refuge
    REFUGE_TOLL = auto()  # amount: souls lost in the refuge during a breach
    DOOR_SEALED = auto()  # amount: souls inside the refuge
    DIED = auto()  # subject: the cause; amount: the generation
    LEGACY_LEFT = auto()  # subject: the bonus that a retiring character left; amount: generation
    GENERATION_STARTED = auto()  # subject: a relation, such as "niece"; amount: the generation


# The valid subjects of these kinds. Loading a save drops an event with any other subject.
SUBJECTS: dict[EventKind, Ids] = {
    EventKind.DISCOVERY: ids("discoveries"),
    EventKind.STRATUM_REACHED: ids("strata"),
    EventKind.PICK_BROKE: ids("picks"),
    EventKind.CRAFTED: ids("recipes"),
    EventKind.BUILT: past_ids("buildings"),
    EventKind.TANK_DRY: ids("buildings"),
    EventKind.STORE_EMPTY: ids(also=(FOOD, WATER)),
    EventKind.GOAL_DONE: ids("goals"),
    EventKind.NODE_LEARNED: ids("skills"),
    EventKind.REQUEST_OPENED: ids("tales"),
    EventKind.REQUEST_FULFILLED: ids("tales"),
    EventKind.REQUEST_DENIED: ids("tales"),
    EventKind.TALE_ANSWERED: ids("answers"),
    EventKind.TALE_UPSHOT: ids("passages"),
    EventKind.MAW_ARRIVED: ids(also=("east", "west")),
    EventKind.WALLS_DOWN: ids(also=("east", "west")),
    EventKind.OMEN_BEGAN: ids("omens"),
    EventKind.OMEN_ENDED: ids("omens"),
    EventKind.ROOM_OPENED: ids("rooms"),
    EventKind.RELIC_KEPT: ids("relics"),
    EventKind.CALLING_CHOSEN: ids("callings", also=("",)),
    EventKind.FEAT_DONE: ids("feats"),
    EventKind.LANDMARK_LEFT: ids("buildings"),
    EventKind.LOOK_EARNED: ids("looks"),
    EventKind.LEGACY_LEFT: ids("legacies"),
    EventKind.DIED: ids(also=tuple(Cause)),
}

_ROUTINE = {  # listed neither in a summary nor in the journal
    *(EventKind.TANK_DRY, EventKind.QUEUE_EMPTY, EventKind.BLACK_ROT, EventKind.REQUEST_OPENED),
    *(EventKind.CRAFTED, EventKind.RITUAL_TOLL),
}

# A summary does not list these, since its totals or the current state already show them.
NOT_IN_SUMMARY = frozenset({*_ROUTINE, EventKind.DISCOVERY, EventKind.HUNGER})

# These are too minor for the journal. `Game.emit` also leaves out repeated finds and buildings.
NOT_IN_JOURNAL = frozenset(
    {
        *(*_ROUTINE, EventKind.SURGE, EventKind.PICK_BROKE, EventKind.CLOCK_RELEASED),
        *(EventKind.NODE_LEARNED, EventKind.LOOK_EARNED, EventKind.GOAL_DONE, EventKind.HALL_CUT),
    }
)


@dataclass(slots=True)
class Event:
    kind: EventKind
    at: Count  # game seconds on the run's clock
    day: Count
    subject: str = ""
    amount: Count = 0


def insert_event(events: list[Event], event: Event, max_events: int) -> None:
    insort(events, event, key=attrgetter("at"))
    del events[:-max_events]
