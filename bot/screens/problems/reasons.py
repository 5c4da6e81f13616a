"""The message for each reason why the game refuses an action, and a button that may help."""

from discord import ButtonStyle

from bot.routes import navigation
from bot.routes.community import HoldPage
from bot.routes.line import RefugePage, Resume
from bot.routes.work import DigQueue
from bot.screens.kit.screen import Button
from game.refusals import Reason

_MINE = Button("Mine", navigation.DigSite())
_WALL = Button("Wall", navigation.WallSite())
WORKSHOP = Button("Workshop", navigation.Workshop())
MACHINES = Button("Machines", navigation.Machines())
_RELICS = Button("Relics", navigation.Relics())
_VILLAGE = Button("Village", navigation.VillageHall())
CALLING = Button("Calling", navigation.Calling())
_HOLLOW = Button("Black Hollow", navigation.BlackHollow())
_REFUGE = Button("Refuge", RefugePage())
_HOLD = Button("Hold", HoldPage())
NEW_RUN = Button("New run", navigation.NewRun())
CHOOSE_CALLING = Button("Choose a calling", navigation.Calling(), ButtonStyle.success)

# Each message and its button, if any. `_template_values` in refusals.py fills the blanks.
# `typed` is the player's own text, `wait` and `days` are lengths of real time, `need` is the number
# required or allowed, and `Name` is `name` with a capital.
WORDING: dict[Reason, tuple[str, Button | None]] = {
    Reason.DEAD: ("{digger} has fallen. The panel tells how, and what comes next.", None),
    Reason.ALIVE: ("{digger} is still digging.", None),
    Reason.LINE_ENDED: ("There is no heir to send. The line has ended.", NEW_RUN),
    Reason.NO_HEIR: ("{digger} has no heir to hand on to.", None),
    Reason.SHORT_SERVICE: (
        "{digger} is still alive, and can hand on after {need} days of service ({have}/{need}).",
        Button("Hand on…", navigation.Heirs()),
    ),
    Reason.PAUSED: (
        "The run is paused, and no work is done until it resumes.",
        Button("Resume", Resume(), ButtonStyle.success),
    ),
    Reason.NOT_PAUSED: ("The run is not paused.", None),
    Reason.CLOCK_FROZEN: (
        "That must wait for the clock. Choosing a calling starts it.",
        CHOOSE_CALLING,
    ),
    Reason.IN_THE_HOLLOW: ("{digger} is in Black Hollow. Finish the trip first.", _HOLLOW),
    Reason.UNKNOWN: ("Nothing here goes by “{typed}”.", None),
    Reason.OUT_OF_RANGE: ("`{subject}` must be from {minimum} to {need:,}, not {have:,}.", None),
    Reason.SHORT: ("There is not enough for {purpose}.", None),
    Reason.LOCKED: ("{Name_or_use} is not open to you yet. First, {requirement}.", None),
    Reason.NO_CHORES: ("The chores are already done, so nothing more was spent.", None),
    Reason.NO_NEED_TO_BRACE: (
        "The end is no longer near, so nothing was spent. `/work brace:True` braces all the same.",
        None,
    ),
    Reason.NO_SHIFTS: (
        "No shifts are left. The next comes in {wait}. The dig queue needs none.",
        _MINE,
    ),
    Reason.QUEUE_FULL: (
        "The queue is full, and digs on while you are away. Choose another goal to replace it.",
        Button("Queue", DigQueue()),
    ),
    Reason.QUEUE_EMPTY: ("The queue is already empty.", _MINE),
    Reason.OUT_OF_REACH: (
        "{Name_or_use} lies deeper than your pick can cut. It takes {a_hint}, from the workshop.",
        WORKSHOP,
    ),
    Reason.DUG_OUT: (
        (
            "There is nothing more in reach when digging {aim}. Choose another goal, or craft a "
            "better pick."
        ),
        _MINE,
    ),
    Reason.TUTORIAL_DUG: (
        (
            "Only {need:,} tiles can be dug or queued before the clock starts. Choosing a calling "
            "starts it."
        ),
        CHOOSE_CALLING,
    ),
    Reason.NO_ROCKS: ("The surface rocks are gone for good. There is more stone below.", _MINE),
    Reason.STORE_FULL: ("There is no room for more {name}. Building adds storage.", MACHINES),
    Reason.NO_WALL_MATERIAL: (
        "There is no {plain_walls} in store. Dig for some, or name another material.",
        _WALL,
    ),
    Reason.WALL_FULL: (
        (
            "The wall is full at {need:,} blocks, and none is weak enough for {name} to replace. "
            "More souls can man a longer wall."
        ),
        _WALL,
    ),
    Reason.NO_SUCH_FRONT: ("The Maw has no front called “{typed}”. Try `east`.", _WALL),
    Reason.NO_ORDERS: ("Standing orders come with the elder's goals, at “{name}”.", _VILLAGE),
    Reason.WORKSHOP_FULL: (
        "The workshop takes {need:,} kinds of order at once. Wait for one to finish.",
        WORKSHOP,
    ),
    Reason.ORDER_FULL: (
        "An order of {name} holds {need:,} at most, and yours has room for {have:,} more.",
        WORKSHOP,
    ),
    Reason.BUILT_OUT: (
        "The village has no room for another {name}: the most is {need:,}.",
        MACHINES,
    ),
    Reason.NOT_BUILT: ("You have no {name}. Build one first.", MACHINES),
    Reason.NO_LOAD: ("There is not enough in store to keep the {name} going.", None),
    Reason.TANKS_FULL: ("There is nothing to refill or repair.", MACHINES),
    Reason.NO_REQUEST: ("That tale has moved on. Another will come.", _VILLAGE),
    Reason.NO_ROOM: ("That room cannot be opened now.", _RELICS),
    Reason.NO_RELIC: ("That relic is not yours to choose now.", _RELICS),
    Reason.NO_ANSWER: (
        "That answer to the omen cannot be given now.",
        Button("Omen", navigation.OmenPage()),
    ),
    Reason.CALLING_FIXED: (
        "{digger} has a calling for life. Only an heir can take another, before carrying on.",
        CALLING,
    ),
    Reason.CLASSLESS: ("This line chose no calling. Only a new run can take one.", NEW_RUN),
    Reason.CALLING_NEEDED: ("A line with a calling can change it, but not drop it.", CALLING),
    Reason.FEAT_NOT_READY: ("The {name} is ready in {wait}.", CALLING),
    Reason.PERK_TAKEN: ("You took {name} at that level, and a level gives one perk.", CALLING),
    Reason.SIGNATURE_SLOT: ("That slot shows your calling, and changes only with it.", CALLING),
    Reason.NOT_WALL_MATERIAL: ("{Name_or_use} makes no wall. These do: {walls}.", _WALL),
    Reason.NOT_IN_GROUND: ("{Name_or_use} is not in the ground.", None),
    Reason.NO_GRAVESTONE: (
        "No gravestone holds anything. Goods are buried when a digger falls.",
        None,
    ),
    Reason.BAD_HARROW: (
        (
            "“{typed}” is not a Harrow code. One has ten letters and digits, as on a run card. "
            "Check it for a slip."
        ),
        None,
    ),
    Reason.HALLS_UNDER_WAY: ("Only {need:,} halls can be in hand at once.", _REFUGE),
    Reason.NO_LINING: (
        "The next hall takes {need:,} HP of plain blocks, and the stores hold {have:,}.",
        _MINE,
    ),
    Reason.NOBODY_BELOW: ("Nobody is in the refuge yet.", _REFUGE),
    Reason.NO_LAST_CHOICE: ("That is chosen only behind a sealed door.", None),
    Reason.NO_HOLD: (
        "A Hold belongs to a server. Use `/hold` in one that has added Mawbound.",
        None,
    ),
    Reason.NO_WATCH: (
        "You have no watch left. The next comes in {wait}, for whichever server you choose.",
        _HOLD,
    ),
    Reason.NEVER_HAD: (
        "You have yet to dig or make {name} in this run. No watch was spent.",
        _HOLD,
    ),
    Reason.NOT_THEIR_FEAT: ("That is not your calling's feat. No watch was spent.", _HOLD),
    Reason.BELL_OVER: ("That bell has stopped ringing. No shift was spent.", None),
    Reason.OWN_BELL: (
        "That is your own bell, and only others can answer it. The panel shows how to last longer.",
        None,
    ),
    Reason.BELL_ANSWERED: ("You have answered that bell already. No other shift was spent.", None),
    Reason.BELL_FULL: (
        "That bell has all the {need} answers that it can take. No shift was spent.",
        None,
    ),
    Reason.HOLLOW_SEALED: ("Black Hollow has closed behind you. It opens again in {wait}.", None),
    Reason.NO_EXPEDITION: ("That trip into Black Hollow is over.", _HOLLOW),
    Reason.HOLLOW_BOTTOM: ("This is the bottom. The only way on is home.", _HOLLOW),
    Reason.RITUAL_ECHOES: (
        "The last ritual is still taking its toll. The Astrolabe rests for up to {wait_from_days}.",
        None,
    ),
}
