"""`Refusal`, which a rule raises, before changing anything, if the player may not take an action.

It carries a reason and numbers but no text. The digger is the player's character, and a line is a
run, in which an heir takes over from each digger.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from game.content.progression import Requirement
from game.units import Goods


class Reason(StrEnum):
    """Each comment gives the meaning, if not obvious, and the fields of `Refusal` that are set."""

    DEAD = auto()
    ALIVE = auto()  # the action is only for after the digger's death
    LINE_ENDED = auto()  # the digger is dead and has no heir
    NO_HEIR = auto()  # the living digger cannot retire, since nobody could take over
    SHORT_SERVICE = auto()  # too soon to retire; need and have: days served
    PAUSED = auto()
    NOT_PAUSED = auto()
    CLOCK_FROZEN = auto()  # the tutorial has not started the clock yet
    IN_THE_HOLLOW = auto()  # the digger is on an expedition in the cave Black Hollow

    UNKNOWN = auto()  # subject: what was typed; hint: the nearest id, if there is one
    OUT_OF_RANGE = auto()  # subject: the option; have: its value; need: its maximum
    SHORT = auto()  # too few goods; subject: the purpose; cost: the price; stock: what is in store
    LOCKED = auto()  # subject; requirement; have: the progress towards it

    NO_CHORES = auto()  # Work or Brace has nothing to do
    NO_NEED_TO_BRACE = auto()  # an old Brace button was pressed, and the death is no longer near
    NO_SHIFTS = auto()  # need: game seconds until enough shifts of work are regained
    QUEUE_FULL = auto()  # the queue of tiles to dig
    QUEUE_EMPTY = auto()
    OUT_OF_REACH = auto()  # subject: the material; hint: the pickaxe needed to dig it
    DUG_OUT = auto()  # nothing is left to dig; subject: the dig goal
    TUTORIAL_DUG = auto()  # need: the tiles that may be dug before the clock starts
    NO_ROCKS = auto()  # none is left to gather on the surface
    STORE_FULL = auto()  # subject: food or water

    NO_WALL_MATERIAL = auto()
    WALL_FULL = auto()  # subject: the material; need: the capacity of one side, in blocks
    NO_SUCH_FRONT = auto()  # subject: the side
    NO_ORDERS = auto()  # automatic wall building is locked; subject: the goal that unlocks it

    WORKSHOP_FULL = auto()  # need: the most craft orders at once
    ORDER_FULL = auto()  # subject: the recipe; need: most items per order; have: how many still fit
    BUILT_OUT = auto()  # subject: the building; need: the most that may be built
    NOT_BUILT = auto()  # subject: the building
    NO_LOAD = auto()  # a machine lacks fuel; subject: the building; cost: one load; stock
    TANKS_FULL = auto()  # no more fuel fits; subject: the building, or empty for all of them

    NO_REQUEST = auto()  # that scene of a tale is not open
    NO_ANSWER = auto()  # that answer to the omen (a timed event) cannot be chosen or paid now
    NO_ROOM = auto()  # that sealed room cannot be opened now
    NO_RELIC = auto()  # that relic is not among those to choose from

    CALLING_FIXED = auto()  # a calling (character class) can change only with the digger
    CLASSLESS = auto()  # the run has no calling
    CALLING_NEEDED = auto()  # a run that has a calling cannot switch to none
    PERK_TAKEN = auto()  # subject: the perk already chosen at that skill level
    SIGNATURE_SLOT = auto()  # the cosmetic slot that shows the calling cannot be changed
    FEAT_NOT_READY = auto()  # subject: the calling's special action; need: game seconds to wait
    NOT_WALL_MATERIAL = auto()  # subject: the material
    NOT_IN_GROUND = auto()  # subject: the material
    NO_GRAVESTONE = auto()
    BAD_HARROW = auto()  # an invalid code for a shared map; subject: what was typed

    HALLS_UNDER_WAY = auto()  # need: the most halls of the refuge (a shelter) dug at once
    NO_LINING = auto()  # need: the HP of blocks that a hall costs; have: the HP in store
    NOBODY_BELOW = auto()  # the refuge is empty
    NO_LAST_CHOICE = auto()  # the choice that follows sealing the refuge is not open

    NO_HOLD = auto()  # there is no server fortress to defend here
    NO_WATCH = auto()  # need: game seconds until the player can defend the Hold again
    NEVER_HAD = auto()  # subject: a material that the run has never owned
    NOT_THEIR_FEAT = auto()  # subject: a feat of another calling

    BELL_OVER = auto()  # the bell (another player's call for help) has ended
    OWN_BELL = auto()
    BELL_ANSWERED = auto()  # this player has already answered it
    BELL_FULL = auto()  # need: the most answers that a bell accepts

    HOLLOW_SEALED = auto()  # need: game seconds until Black Hollow reopens
    NO_EXPEDITION = auto()
    HOLLOW_BOTTOM = auto()  # there is no deeper chamber
    RITUAL_ECHOES = auto()  # need: the days for which the last ritual still kills villagers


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


def check_range(option: str, value: int | None, maximum: int) -> None:
    """Refuse a command's option if it is given and is not from 1 to `maximum`."""
    if value is not None and not 1 <= value <= maximum:
        raise Refusal(Reason.OUT_OF_RANGE, option, need=maximum, have=value)
