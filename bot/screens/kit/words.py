"""Figures, ids and times as players read them. Every screen words them the same way."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from bot.turns.turn import Turn
from game.content import Content
from game.content.line import Measure, Requirement
from game.content.tales import scene_id
from game.durations import spell
from game.state.events import Event, Happened
from game.state.run import Cause
from game.systems.stores.account import GATE, WALL
from game.units import SOULS, Goods

_MARKUP = re.compile(r"[\\*_~`|<>@#:\[\]()]|^[-+]|(?<=\d)\.(?= )")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
_COUNTED = frozenset({"dose", "gear", "mortar_block"})
"""The materials whose names take a plural."""
_NO_MATERIALS = {
    SOULS: ("soul", "souls"),
    WALL: ("HP of wall", "HP of wall"),
    GATE: ("HP of the gate", "HP of the gate"),
}

FATES = {
    Cause.NONE: "still digging",
    Cause.MAW_BREACH: "taken by the Maw",
    Cause.STARVATION_AWAY: "starved",
    Cause.DEHYDRATION_AWAY: "died of thirst",
    Cause.STARVATION_DEHYDRATION_AWAY: "died of hunger and thirst",
    Cause.RETIRED: "handed on the pick",
    Cause.ABANDONED: "walked away",
    Cause.SEALED: "sealed the door",
}

_TOTALS = {
    "days_survived": "days survived",
    "blocks_mined": "tiles dug",
    "gold_collected": "gold earned",
    "astrolabe_uses": "rituals",
    "total_wall_hp": "HP of wall raised",
    "discoveries_found": "discoveries",
    "villager_deaths": "villagers lost",
    "souls_saved": "souls saved",
    "diggers_lost": "diggers lost",
}

_NEEDS = {
    Measure.DAYS: "reach day {n}",
    Measure.DEPTH: "dig to {n} m",
    Measure.SOULS: "grow to {n} souls",
    Measure.WALL_HP: "raise {n} HP of wall",
    Measure.RITUALS: "hold {rituals}",
    Measure.REQUESTS: "answer {requests}",
    Measure.DISCOVERIES: "make {discoveries}",
    Measure.SEASONS_WON: "win a server's season",
    Measure.WATCHES: "stand {n} watches in a Hold",
    Measure.BELLS_ANSWERED: "answer {bells}",
    Measure.PICK: "own {a_name}",
    Measure.NODE: "reach {name} {n}",
    Measure.CALLING: "follow the {name}'s calling",
}
_BESTS = {"days": Measure.DAYS, "depth": Measure.DEPTH, "souls": Measure.SOULS}

_EVENTS = {
    Happened.DISCOVERY: "Found {a_name}.",
    Happened.STRATUM_REACHED: "Broke into {name}.",
    Happened.PICK_BROKE: "The {name} broke.",
    Happened.QUEUE_EMPTY: "The dig queue ran out.",
    Happened.CRAFTED: "The workshop finished the {name} order.",
    Happened.BUILT: "Built {a_name}.",
    Happened.TANK_DRY: "The {name} stopped.",
    Happened.STORE_EMPTY: "The village ran out of {name}.",
    Happened.HUNGER: "Hunger or thirst took {souls}.",
    Happened.BLACK_ROT: "Black Rot took {souls}.",
    Happened.RITUAL_TOLL: "The ritual took {souls}.",
    Happened.BREACH_TOLL: "The breach took {souls}.",
    Happened.MILESTONE: "The village reached {souls}.",
    Happened.GOAL_DONE: "The elder's goal is met: {name}.",
    Happened.NODE_LEARNED: "{name} rose to level {n}.",
    Happened.REQUEST_OPENED: "The village asks: {name}.",
    Happened.REQUEST_FULFILLED: "Granted: {name}.",
    Happened.REQUEST_DENIED: "Turned down: {name}.",
    Happened.TALE_ANSWERED: "*{name}.* {passage}",
    Happened.TALE_UPSHOT: "{passage}",
    Happened.MAW_ARRIVED: "The Maw reached the {subject} side.",
    Happened.WALLS_DOWN: "The last of the {subject} wall came down.",
    Happened.OMEN_BEGAN: "The Maw's mood turned: {name}.",
    Happened.TRIAL_JUDGED: "The trial of {name} ended at {n}%.",
    Happened.ROOM_OPENED: "Opened {name}, and read the page that lay there.",
    Happened.RELIC_KEPT: "The line keeps {name}.",
    Happened.SURGE: "The lamplight drew a surge from the Maw: {n} HP of wall lost.",
    Happened.RITUAL: "The Astrolabe turned, and the ground changed.",
    Happened.HOLLOW_BANKED: "Came back from Black Hollow with the loot of {chambers}.",
    Happened.HOLLOW_BUST: "Fled Black Hollow empty-handed, {chambers} down.",
    Happened.CALLING_CHOSEN: "Took up the {name}'s calling.",
    Happened.FEAT_DONE: "*The {name}.* {passage}",
    Happened.LANDMARK_LEFT: "The old calling's landmark is left behind.",
    Happened.GRAVE_RECOVERED: "Fetched the goods that the {nth} digger left.",
    Happened.LOOK_EARNED: "New in the wardrobe: {name}.",
    Happened.BELL_ANSWERED: "Answered a neighbour's bell.",
    Happened.SAVED_BY_BELL: "But for those who answered the bell, it would have been too late.",
    Happened.CLOCK_RELEASED: "The clock runs again.",
    Happened.HALL_CUT: "A hall is cut: the refuge has room for {n}.",
    Happened.FIRST_WENT_DOWN: "The first {souls} went down into the refuge.",
    Happened.REFUGE_TOLL: "The door stood open, and the breach took {souls} below.",
    Happened.DOOR_SEALED: "The door was sealed on {souls}.",
    Happened.SEASON_WON: "Won a server's season.",
    Happened.DIED: "The {nth} of the line fell: {fate}.",
    Happened.LEGACY_LEFT: "The {nth} of the line handed on the pick, and left a legacy of {name}.",
    Happened.GENERATION_STARTED: "The last digger's {subject} took up the pick.",
}


def isolated(text: str) -> str:
    """A user's text for a label or a footer: on one line, and unable to turn its neighbours."""
    text = _CONTROLS.sub(" ", text)
    return text if text.isascii() else f"\u2068{text}\u2069"


def plain(text: str) -> str:
    """A user's text for anywhere that Discord reads markdown. It shows just as it was typed."""
    return isolated(_MARKUP.sub(r"\\\g<0>", text))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def count(amount: int, noun: str, plural: str = "") -> str:
    """`1 tile`, `1,200 tiles`."""
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiouAEIOU" else f"a {noun}"


def ordinal(number: int) -> str:
    if 1 <= number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def series(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`, without the empty ones."""
    *others, final = [*filter(None, items)] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def some(items: Sequence[str], most: int) -> str:
    """`a, b and 5 more`."""
    rest = len(items) - most
    return series([*items[:most], f"{rest} more"] if rest > 1 else items)


def sentences(*items: str) -> str:
    """One after another on a line. Those with nothing to say are left out."""
    return " ".join(filter(None, items))


def dotted(*items: str) -> str:
    return " · ".join(filter(None, items))


def lines(*items: str) -> str:
    """Those with nothing to say are left out."""
    return "\n".join(filter(None, items))


def percent(permille: int) -> str:
    return f"{permille / 10:g}%"


def bar(done: int, whole: int, width: int = 8) -> str:
    filled = min(width, done * width // whole) if whole else width
    return "▰" * filled + "▱" * (width - filled)


def progress(task: str, done: int, whole: int) -> str:
    """`dig to 100 m (57/100)`. A task of one step has no figures."""
    return task if whole == 1 else f"{task} ({min(done, whole):,}/{whole:,})"


def titled(person: str, calling: str) -> str:
    """`Sigrun the mason`."""
    return f"{person} the {calling}" if calling else person


def name(content: Content, key: str) -> str:
    """Of any id but a tale's or a room's, which others share. `food` is its own name."""
    return _names(content).get(key) or key.replace("_", " ")


@cache
def _names(content: Content) -> dict[str, str]:
    tables: tuple[Mapping[str, Any], ...] = (
        *(content.omens, content.chambers, content.doors, content.weather, content.goals),
        content.relics,
        content.feats,
        *(content.challenges, content.looks, content.perks, content.skills, content.callings),
        *(content.strata, content.discoveries, content.buildings, content.picks, content.materials),
    )
    return {key: entry.name for table in tables for key, entry in table.items()}


def noun(content: Content, good: str, number: int) -> str:
    """What that many of a good are called: `stone`, `gears`, `HP of wall`."""
    if good in _NO_MATERIALS:
        return _NO_MATERIALS[good][number != 1]
    is_counted = good in content.picks or good in _COUNTED
    return f"{name(content, good)}s" if is_counted and number != 1 else name(content, good)


def amount(content: Content, good: str, number: int) -> str:
    return f"{number:,} {noun(content, good, number)}"


def goods(content: Content, amounts: Goods, sign: str = "") -> str:
    """`30 stone, 12 iron`, or with a sign, `+30 stone, +12 iron`. Empty if there are none."""
    return ", ".join([sign + amount(content, good, n) for good, n in amounts.items() if n])


def total(counter: str) -> str:
    """What a lifetime counter counts: `tiles dug`."""
    return _TOTALS[counter]


def requirement(content: Content, need: Requirement, have: int | None = None) -> str:
    """As something to do: `dig to 100 m`, or with the progress, `dig to 100 m (57/100)`."""
    n, named = need.at_least, name(content, need.of)
    match need.measure:
        case Measure.BUILDING:
            task = f"build {a(named) if n == 1 else count(n, named)}"
        case Measure.LIFETIME:
            task = f"bring {total(need.of)} to {n:,}, over all runs"
        case Measure.BEST if need.of not in _BESTS:
            task = f"reach day {n:,} under {named}"
        case measure:
            task = _NEEDS[_BESTS[need.of] if measure is Measure.BEST else measure].format(
                n=f"{n:,}",
                name=named,
                a_name=named and a(named),
                rituals=count(n, "ritual"),
                bells=count(n, "bell"),
                requests=count(n, "tale"),
                discoveries=count(n, "discovery", "discoveries"),
            )
    return task if have is None else progress(task, have, n)


def event(content: Content, happened: Event) -> str:
    """One sentence."""
    kind, subject, n = happened.kind, happened.subject, happened.amount
    if kind is Happened.CALLING_CHOSEN and not subject:
        return "Set to work with no calling."
    if kind is Happened.DIED and subject == Cause.SEALED:
        return f"The {ordinal(n)} of the line went in last."
    if kind is Happened.DIED and subject == Cause.RETIRED:
        return f"The {ordinal(n)} of the line retired."
    passage = content.passages.get(subject)
    named = content.tales[scene_id(subject)].name if passage else name(content, subject)
    if kind in (Happened.REQUEST_OPENED, Happened.REQUEST_FULFILLED, Happened.REQUEST_DENIED):
        named = content.tales[subject].name
    if kind is Happened.ROOM_OPENED:
        named = content.rooms[subject].name
    story = content.feats[subject].story if kind is Happened.FEAT_DONE else ""
    return _EVENTS[kind].format(
        passage=passage.text if passage else story,
        subject=plain(subject),
        name=named,
        a_name=named and a(named),
        n=f"{n:,}",
        nth=ordinal(n),
        souls=count(n, "soul"),
        chambers=count(n, "chamber"),
        fate=fate(subject),
    )


def fate(cause: str | None) -> str:
    """`taken by the Maw`, `starved`."""
    return next((text for known, text in FATES.items() if known == cause), "fallen")


def span(turn: Turn[object], game_seconds: int) -> str:
    """A stretch of game time, by the wall clock: `9 h 12 m`."""
    return spell(turn.real_seconds(game_seconds))


def wait(turn: Turn[object], game_seconds: int) -> str:
    """As `span`, for a stretch that begins now: it counts the time for which the clock is held."""
    return spell(turn.held_seconds + turn.real_seconds(game_seconds))


def until(turn: Turn[object], moment: int) -> str:
    """The span from now to a moment on the run's clock."""
    return wait(turn, moment - turn.game.save.clock.seconds)


def stamp(unix: int, style: str = "R") -> str:
    """Discord shows it in the reader's own time, but only in descriptions and field values."""
    return f"<t:{unix}:{style}>"


def when(turn: Turn[object], moment: int) -> str:
    """`in 3 hours`, counting down, for a moment to come. While the clock stands, a plain span."""
    if turn.game.save.clock.is_paused:
        return f"in {until(turn, moment)}"
    return stamp(turn.unix(moment))


def after(turn: Turn[object], game_seconds: int) -> str:
    """As `when`, for the moment that lies that far ahead."""
    return when(turn, turn.game.save.clock.seconds + game_seconds)
