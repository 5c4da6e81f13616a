"""Why an action was not taken: what is missing, and where to get it."""

from discord import ButtonStyle, Colour, Embed

from bot.routes import places
from bot.routes.hold import HoldPage
from bot.routes.line import Resume
from bot.routes.refuge import RefugePage
from bot.routes.work import DigQueue, PlanDig
from bot.screens.kit import frame, marks, need_words, results, returns, words
from bot.screens.kit.screen import Button, Screen
from bot.screens.kit.sources import source
from bot.screens.line import death
from bot.turns.turn import Turn
from game.content import Content, load_content
from game.content.line import Measure, Requirement
from game.core import Game
from game.durations import spell
from game.idle.suggestions.sources import can_reach
from game.lookup import slug
from game.refusals import Reason, Refusal
from game.state.sections import DEEPER
from game.units import DAY, ceil_div

_MINE = Button("Mine", places.DigSite())
_WALL = Button("Wall", places.WallSite())
_WORKSHOP = Button("Workshop", places.Workshop())
_MACHINES = Button("Machines", places.Machines())
_RELICS = Button("Relics", places.Relics())
_VILLAGE = Button("Village", places.VillageHall())
_CALLING = Button("Calling", places.Calling())
_HOLLOW = Button("Black Hollow", places.BlackHollow())
_REFUGE = Button("Refuge", RefugePage())
_HOLD = Button("Hold", HoldPage())
_NEW_RUN = Button("New run", places.NewRun())
_START = Button("Choose a calling", places.Calling(), ButtonStyle.success)

# `name` and `hint` are ids by their names, `typed` is the player's own text, `wait` is real time.
_WORDING: dict[Reason, tuple[str, Button | None]] = {
    Reason.DEAD: ("{digger} has fallen. The panel tells how, and what comes next.", None),
    Reason.ALIVE: ("{digger} is still digging.", None),
    Reason.LINE_ENDED: ("There is no heir to send. The line has ended.", _NEW_RUN),
    Reason.NO_HEIR: ("{digger} has no heir to hand on to.", None),
    Reason.SHORT_SERVICE: (
        "{digger} is still alive, and can hand on after {need} days of service ({have}/{need}).",
        Button("Heirs", places.Heirs()),
    ),
    Reason.PAUSED: (
        "The run is paused, and no work is done until it resumes.",
        Button("Resume", Resume(), ButtonStyle.success),
    ),
    Reason.NOT_PAUSED: ("The run is not paused.", None),
    Reason.CLOCK_FROZEN: ("That must wait for the clock. Choosing a calling starts it.", _START),
    Reason.IN_THE_HOLLOW: ("{digger} is in Black Hollow. Finish the trip first.", _HOLLOW),
    Reason.UNKNOWN: ("Nothing here goes by “{typed}”.", None),
    Reason.OUT_OF_RANGE: ("`{subject}` must be from {least} to {need:,}, not {have:,}.", None),
    Reason.SHORT: ("There is not enough for {purpose}.", None),
    Reason.LOCKED: ("{Name} is not open to you yet. First, {requirement}.", None),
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
        "{Name} lies deeper than your pick can cut. It takes {a_hint}, from the workshop.",
        _WORKSHOP,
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
        _START,
    ),
    Reason.NO_ROCKS: ("The surface rocks are gone for good. There is more stone below.", _MINE),
    Reason.STORE_FULL: ("There is no room for more {name}. Building adds storage.", _MACHINES),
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
        _WORKSHOP,
    ),
    Reason.ORDER_FULL: (
        "An order of {name} holds {need:,} at most, and yours has room for {have:,} more.",
        _WORKSHOP,
    ),
    Reason.BUILT_OUT: (
        "The village has no room for another {name}: the most is {need:,}.",
        _MACHINES,
    ),
    Reason.NOT_BUILT: ("You have no {name}. Build one first.", _MACHINES),
    Reason.NO_LOAD: ("There is not enough in store to keep the {name} going.", None),
    Reason.TANKS_FULL: ("There is nothing to refill or repair.", _MACHINES),
    Reason.NO_REQUEST: ("That tale has moved on. Another will come.", _VILLAGE),
    Reason.NO_SCOUT: ("The scout is on the road, and comes by in {wait}.", _VILLAGE),
    Reason.OFFER_GONE: ("That offer is gone. The village has the scout's present ones.", _VILLAGE),
    Reason.NO_ROOM: ("That room cannot be opened now.", _RELICS),
    Reason.NO_RELIC: ("That relic is not yours to choose now.", _RELICS),
    Reason.NO_OFFERING: (
        "That answer to the omen cannot be given now.",
        Button("Omen", places.OmenPage()),
    ),
    Reason.CALLING_FIXED: (
        "{digger} has a calling for life. Only an heir can take another, before carrying on.",
        _CALLING,
    ),
    Reason.CLASSLESS: ("This line chose no calling. Only a new run can take one.", _NEW_RUN),
    Reason.CALLING_NEEDED: ("A line with a calling can change it, but not drop it.", _CALLING),
    Reason.FEAT_NOT_READY: ("The {name} is ready in {wait}.", _CALLING),
    Reason.PERK_TAKEN: ("You took {name} at that level, and a level gives one perk.", _CALLING),
    Reason.SIGNATURE_SLOT: ("That slot shows your calling, and changes only with it.", _CALLING),
    Reason.NOT_WALL_MATERIAL: ("{Name} makes no wall. These do: {walls}.", _WALL),
    Reason.NOT_IN_GROUND: ("{Name} is not in the ground.", None),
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
        "The last ritual is still taking its toll. The Astrolabe rests for up to {days}.",
        None,
    ),
}

_WAYS_TO_UNLOCK = {
    Measure.DEPTH: Button("Dig deeper", PlanDig(DEEPER)),
    Measure.BUILDING: _MACHINES,
    Measure.PICK: _WORKSHOP,
    Measure.NODE: _CALLING,
}
_PURPOSES = {
    "wall": "that much wall",
    "trade": "that trade",
    "offering": "that answer",
    "ritual": "the ritual",
    "refuge": "the refuge",
    "hollow": "Black Hollow",
}
_MOST_WAYS = 3


def refused(refusal: Refusal, turn: Turn[object] | None = None) -> Screen:
    """The error path shows it privately, and leaves a pressed panel as it is.

    `turn` is the run as the refusal found it, unless the command was refused before any turn.
    """
    game = turn.game if turn else None
    content = game.content if game else load_content()
    wording, way = _WORDING[refusal.reason]
    text, ways = [wording.format_map(_figures(refusal, content, turn))], [way] if way else []
    match refusal.reason:
        case Reason.SHORT | Reason.NO_LOAD:
            for good, needed in refusal.cost.items():
                if (held := refusal.stock.get(good, 0)) < needed:
                    how, button = source(content, good, game)
                    need = words.amount(content, good, needed)
                    text.append(f"Needs **{need}**, you have {held:,}: {how}.")
                    if button not in ways:
                        ways.append(button)
        case Reason.UNKNOWN:
            guess, ways = _meant(content, refusal, game)
            text = [words.sentences(*text, guess)]
        case Reason.NOT_IN_GROUND:
            how, button = source(content, refusal.subject, game)
            text, ways = [f"{text[0]} To get some, {how}."], [button]
            if (ore := f"{refusal.subject}_ore") in content.materials:
                text.append(f"Did you mean **{words.name(content, ore)}**?")
                to_the_ore = source(content, ore, game)[1]
                ways = ways if to_the_ore in ways else [to_the_ore, *ways]
        case Reason.LOCKED if refusal.requirement:
            way = _WAYS_TO_UNLOCK.get(refusal.requirement.measure)
            ways = [way] if way else []
            if game and _is_too_deep(game, refusal.requirement):
                text, ways = [words.sentences(*text, "That takes a better pick.")], [_WORKSHOP]
        case Reason.DEAD | Reason.LINE_ENDED if turn and turn.game.save.refuge.is_sealed:
            text, ways = [frame.forecast(turn)], [_NEW_RUN]
        case Reason.DEAD if turn:
            ways = death.ways_on(turn.game)
        case Reason.NO_SHIFTS if turn and turn.game.run.tutorial_clock_frozen:
            text = ["No shifts are left. They come back once you choose a calling."]
            ways = [_START]
    buttons = [*ways[:_MOST_WAYS], frame.HOME]
    if turn and turn.news.first_run:
        text, buttons = [returns.news(turn) + "\n", *text], [*buttons, frame.NO_DMS]
    shown = Embed(description=words.lines(*text), colour=Colour.light_grey())
    return Screen([shown], marks.marked(turn.game, [buttons]) if turn else [buttons])


def _is_too_deep(game: Game, need: Requirement) -> bool:
    return need.measure is Measure.DEPTH and not can_reach(game, need.at_least)


def _meant(content: Content, refusal: Refusal, game: Game | None) -> tuple[str, list[Button]]:
    """The nearest entry of the list that was searched, or else the thing's place in another."""
    typed = slug(refusal.subject)
    forage = [key for key, entry in content.forage.items() if entry.gives == typed != key]
    if meant := refusal.hint or next(iter(forage), ""):
        return f"Did you mean **{words.name(content, meant)}**?", []
    name = words.name(content, typed)
    if typed in content.buildings:
        return f"The {name} is a building: `/build` puts one up.", [_MACHINES]
    if typed in content.recipes or typed in content.materials or typed in content.forage:
        how, way = source(
            content, content.forage[typed].gives if typed in content.forage else typed, game
        )
        return f"For {name}, {how}.", [way]
    return "Pick from the list that appears as you type.", []


def _figures(refusal: Refusal, content: Content, turn: Turn[object] | None) -> dict[str, object]:
    subject, need = refusal.subject, refusal.requirement
    name, hint = words.name(content, subject), words.name(content, refusal.hint)
    pace = turn.game.save.clock.pace if turn else 1
    held = turn.held_seconds if turn and refusal.reason is not Reason.NO_WATCH else 0
    walls = [key for key, material in content.materials.items() if material.wall_hp]
    plain_walls = content.rules.walls.plain_materials[:3]
    which = "another" if turn and subject in turn.game.save.machines else "the"
    return {
        **vars(refusal),
        "digger": frame.digger(turn.game) if turn else "Your digger",
        "name": name,
        "Name": words.capital(_PURPOSES.get(subject, name)),
        "typed": words.plain(subject),
        "a_hint": hint and words.a(hint),
        "least": int(subject != "reserve"),
        "purpose": _PURPOSES.get(subject)
        or ("that answer" if subject in content.tales else f"{which} {name}"),
        "aim": results.aim(turn.game, subject) if turn else "",
        "requirement": need and need_words.requirement(content, need, refusal.have),
        "wait": spell(held + ceil_div(refusal.need, pace)),
        "days": spell(held + ceil_div(refusal.need * DAY, pace)),
        "walls": words.series(words.name(content, key) for key in walls),
        "plain_walls": words.series((words.name(content, key) for key in plain_walls), "or"),
    }
