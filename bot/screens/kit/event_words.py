"""The sentence for each kind of game event, and the phrase for each way that a digger can end."""

from bot.screens.kit import words
from game.content import Content
from game.content.tales import scene_id
from game.state.events import Event, Happened
from game.state.run import Cause

_FATES: dict[str | None, str] = {
    Cause.NONE: "still digging",
    Cause.MAW_BREACH: "taken by the Maw",
    Cause.STARVATION_AWAY: "starved",
    Cause.DEHYDRATION_AWAY: "died of thirst",
    Cause.STARVATION_DEHYDRATION_AWAY: "died of hunger and thirst",
    Cause.RETIRED: "handed on the pick",
    Cause.ABANDONED: "walked away",
    Cause.SEALED: "sealed the door",
}
_EVENT_TEMPLATES = {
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


def event(content: Content, event: Event) -> str:
    kind, subject, amount = event.kind, event.subject, event.amount
    if kind is Happened.CALLING_CHOSEN and not subject:
        return "Set to work with no calling."
    if kind is Happened.DIED and subject == Cause.SEALED:
        return f"The {words.ordinal(amount)} of the line went in last."
    if kind is Happened.DIED and subject == Cause.RETIRED:
        return f"The {words.ordinal(amount)} of the line retired."
    passage = content.passages.get(subject)  # The text of a tale's answer, or of its outcome.
    name = content.tales[scene_id(subject)].name if passage else words.name(content, subject)
    if kind in (Happened.REQUEST_OPENED, Happened.REQUEST_FULFILLED, Happened.REQUEST_DENIED):
        name = content.tales[subject].name
    if kind is Happened.ROOM_OPENED:
        name = content.rooms[subject].name
    story = content.feats[subject].story if kind is Happened.FEAT_DONE else ""
    return _EVENT_TEMPLATES[kind].format(
        passage=passage.text if passage else story,
        subject=words.plain(subject),
        name=name,
        a_name=name and words.a(name),
        n=f"{amount:,}",
        nth=words.ordinal(amount),
        souls=words.count(amount, "soul"),
        chambers=words.count(amount, "chamber"),
        fate=fate(subject),
    )


def fate(cause: str | None) -> str:
    """Describe how a digger ended, given a `Cause` or its stored value: `starved`."""
    return _FATES.get(cause, "fallen")
