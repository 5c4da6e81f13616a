"""The sentence for each kind of game event, and the phrase for each way that a digger can end."""

from bot.screens.kit import words
from game.content import Content
from game.content.story import scene_id
from game.state.events import Event, EventKind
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
_EVENT_TEMPLATES = {  # `describe` fills the blanks, from the event's subject (an id) and amount.
    EventKind.DISCOVERY: "Found {a_name}.",
    EventKind.STRATUM_REACHED: "Broke into {name}.",
    EventKind.PICK_BROKE: "The {name} broke.",
    EventKind.QUEUE_EMPTY: "The dig queue ran out.",
    EventKind.CRAFTED: "The workshop finished the {name} order.",
    EventKind.BUILT: "Built {a_name}.",
    EventKind.TANK_DRY: "The {name} stopped.",
    EventKind.STORE_EMPTY: "The village ran out of {name}.",
    EventKind.HUNGER: "Hunger or thirst took {souls}.",
    EventKind.BLACK_ROT: "Black Rot took {souls}.",
    EventKind.RITUAL_TOLL: "The ritual took {souls}.",
    EventKind.BREACH_TOLL: "The breach took {souls}.",
    EventKind.MILESTONE: "The village reached {souls}.",
    EventKind.GOAL_DONE: "The elder's goal is met: {name}.",
    EventKind.NODE_LEARNED: "{name} rose to level {n}.",
    EventKind.REQUEST_OPENED: "The village asks: {name}.",
    EventKind.REQUEST_FULFILLED: "Granted: {name}.",
    EventKind.REQUEST_DENIED: "Turned down: {name}.",
    EventKind.TALE_ANSWERED: "*{name}.* {passage}",
    EventKind.TALE_UPSHOT: "{passage}",
    EventKind.MAW_ARRIVED: "The Maw reached the {subject} side.",
    EventKind.WALLS_DOWN: "The last of the {subject} wall came down.",
    EventKind.OMEN_BEGAN: "The Maw's mood turned: {name}.",
    EventKind.OMEN_ENDED: "The omen of {name} ended, with a score of {n}%.",
    EventKind.ROOM_OPENED: "Opened {name}, and read the page that lay there.",
    EventKind.RELIC_KEPT: "The line keeps {name}.",
    EventKind.SURGE: "The lamplight drew a surge from the Maw: {n} HP of wall lost.",
    EventKind.RITUAL: "The Astrolabe turned, and the ground changed.",
    EventKind.HOLLOW_BANKED: "Came back from Black Hollow with the loot of {chambers}.",
    EventKind.HOLLOW_BUST: "Fled Black Hollow empty-handed, {chambers} down.",
    EventKind.CALLING_CHOSEN: "Took up the {name}'s calling.",
    EventKind.FEAT_DONE: "*The {name}.* {passage}",
    EventKind.LANDMARK_LEFT: "The old calling's landmark is left behind.",
    EventKind.GRAVE_RECOVERED: "Fetched the goods that the {nth} digger left.",
    EventKind.LOOK_EARNED: "New in the wardrobe: {name}.",
    EventKind.BELL_ANSWERED: "Answered a neighbour's bell.",
    EventKind.SAVED_BY_BELL: "But for those who answered the bell, it would have been too late.",
    EventKind.CLOCK_RELEASED: "The clock runs again.",
    EventKind.HALL_CUT: "A hall is cut: the refuge has room for {n}.",
    EventKind.FIRST_WENT_DOWN: "The first {souls} went down into the refuge.",
    EventKind.REFUGE_TOLL: "The door stood open, and the breach took {souls} below.",
    EventKind.DOOR_SEALED: "The door was sealed on {souls}.",
    EventKind.SEASON_WON: "Won a server's season.",
    EventKind.DIED: "The {nth} of the line fell: {fate}.",
    EventKind.LEGACY_LEFT: "The {nth} of the line handed on the pick, and left a legacy of {name}.",
    EventKind.GENERATION_STARTED: "The last digger's {subject} took up the pick.",
}


def describe(content: Content, event: Event) -> str:
    kind, subject, amount = event.kind, event.subject, event.amount
    if kind is EventKind.CALLING_CHOSEN and not subject:
        return "Set to work with no calling."
    if kind is EventKind.DIED and subject == Cause.SEALED:
        return f"The {words.ordinal(amount)} of the line went in last."
    if kind is EventKind.DIED and subject == Cause.RETIRED:
        return f"The {words.ordinal(amount)} of the line retired."
    passage = content.passages.get(subject)  # The text of a tale's answer, or of its outcome.
    name = content.tales[scene_id(subject)].name if passage else words.name(content, subject)
    if kind in (EventKind.REQUEST_OPENED, EventKind.REQUEST_FULFILLED, EventKind.REQUEST_DENIED):
        name = content.tales[subject].name
    if kind is EventKind.ROOM_OPENED:
        name = content.rooms[subject].name
    story = content.feats[subject].story if kind is EventKind.FEAT_DONE else ""
    return _EVENT_TEMPLATES[kind].format(
        passage=passage.text if passage else story,
        subject=words.escape(subject),
        name=name,
        a_name=name and words.a(name),
        n=f"{amount:,}",
        nth=words.ordinal(amount),
        souls=words.count(amount, "soul"),
        chambers=words.count(amount, "chamber"),
        fate=fate_text(subject),
    )


def fate_text(cause: str | None) -> str:
    """Return a phrase such as "died of thirst", given a `Cause` or its stored value."""
    return _FATES.get(cause, "fallen")
