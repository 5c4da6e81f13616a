"""Why an action was not taken. A refused action has changed nothing; a screen words the reason."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from game.content.line import Requirement
from game.units import Goods


class Reason(StrEnum):
    """Each comment names the figures that the refusal carries."""

    DEAD = auto()
    ALIVE = auto()
    LINE_ENDED = auto()
    NO_HEIR = auto()
    SHORT_SERVICE = auto()  # need and have: days served
    PAUSED = auto()
    NOT_PAUSED = auto()
    CLOCK_FROZEN = auto()
    IN_THE_HOLLOW = auto()

    UNKNOWN = auto()  # subject: what was typed; hint: the nearest id, if there is one
    OUT_OF_RANGE = auto()  # subject: the option; have: its value; need: the most (the least is 1)
    SHORT = auto()  # subject: what it was for; cost: the price; stock: what is held of each
    LOCKED = auto()  # subject; requirement; have: the progress towards it

    NO_SHIFTS = auto()  # need: game seconds until the next (they wait while the clock is frozen)
    QUEUE_FULL = auto()
    QUEUE_EMPTY = auto()
    OUT_OF_REACH = auto()  # subject: the material; hint: the pick that reaches it
    DUG_OUT = auto()  # subject: the goal
    TUTORIAL_DUG = auto()  # need: the tiles that may be dug before the clock starts
    NO_ROCKS = auto()
    STORE_FULL = auto()  # subject: food or water

    NO_WALL_MATERIAL = auto()
    WALL_FULL = auto()  # subject: the material; need: the blocks that a front has room for
    NO_SUCH_FRONT = auto()  # subject: the side
    NO_ORDERS = auto()  # subject: the elder's goal that unlocks standing orders

    WORKSHOP_FULL = auto()  # need: the orders that it takes at once
    ORDER_FULL = auto()  # subject: the recipe; need: the most in an order; have: the room left
    BUILT_OUT = auto()  # subject: the building; need: the most that may stand
    NOT_BUILT = auto()  # subject: the building
    NO_LOAD = auto()  # subject: the building; cost: one load; stock: what is held of each
    TANKS_FULL = auto()  # subject: the building, or nothing for all of them

    NO_REQUEST = auto()
    NO_SCOUT = auto()  # need: game seconds until the next visit
    OFFER_GONE = auto()
    NO_OFFERING = auto()
    NO_ROOM = auto()
    NO_RELIC = auto()

    CALLING_FIXED = auto()
    CLASSLESS = auto()
    CALLING_NEEDED = auto()  # a line that has one cannot switch to none
    PERK_TAKEN = auto()  # subject: the perk already chosen at that node
    SIGNATURE_SLOT = auto()
    FEAT_NOT_READY = auto()  # subject: the feat; need: game seconds until it is
    NOT_WALL_MATERIAL = auto()  # subject: the material
    NOT_IN_GROUND = auto()  # subject: the material
    NO_GRAVESTONE = auto()
    BAD_HARROW = auto()  # subject: what was typed

    HALLS_UNDER_WAY = auto()  # need: the most that are cut at once
    NO_LINING = auto()  # need: the HP of plain blocks that a hall takes; have: what is in store
    NOBODY_BELOW = auto()
    NO_LAST_CHOICE = auto()

    NO_HOLD = auto()
    NO_WATCH = auto()  # need: game seconds until the next
    NEVER_HAD = auto()  # subject: the material
    NOT_THEIR_FEAT = auto()  # subject: the feat

    BELL_OVER = auto()
    OWN_BELL = auto()
    BELL_ANSWERED = auto()
    BELL_FULL = auto()  # need: the answers that it takes

    HOLLOW_SEALED = auto()  # need: game seconds until it opens
    NO_EXPEDITION = auto()
    HOLLOW_BOTTOM = auto()
    RITUAL_ECHOES = auto()  # need: the days of losses still to come


@dataclass
class Refusal(Exception):
    reason: Reason
    subject: str = ""
    need: int = 0
    have: int = 0
    hint: str = ""
    cost: Goods = field(default_factory=dict)
    stock: Goods = field(default_factory=dict)
    requirement: Requirement | None = None


def check_range(option: str, value: int | None, most: int) -> None:
    if value is not None and not 1 <= value <= most:
        raise Refusal(Reason.OUT_OF_RANGE, option, need=most, have=value)
