"""What stands out in a stretch of time or in an action: a loss, an unlock, a find."""

from collections.abc import Iterator

from bot.screens.kit import event_words, words
from bot.screens.kit.matters import Matter, Part, Rank
from game.content import Content
from game.core import Game
from game.state.events import Event, Happened
from game.state.summary import Summary
from game.systems import unlocks
from game.systems.effects import deals
from game.systems.omens import trials
from game.systems.siege import maw
from game.systems.stores import survival

RANKS: dict[Happened, Rank | None] = {
    Happened.WALLS_DOWN: Rank.GRAVE,
    Happened.STORE_EMPTY: Rank.GRAVE,
    Happened.PICK_BROKE: Rank.GRAVE,
    Happened.MAW_ARRIVED: Rank.GRAVE,
    Happened.REFUGE_TOLL: Rank.GRAVE,
    Happened.FIRST_WENT_DOWN: Rank.GRAVE,
    Happened.STRATUM_REACHED: Rank.GRAVE,
    Happened.GOAL_DONE: Rank.GRAVE,
    Happened.TRIAL_JUDGED: Rank.GRAVE,  # Days of work hang on it.
    Happened.TALE_UPSHOT: Rank.GRAVE,
    # A warning tells each of these, or the screen of the action itself.
    **dict.fromkeys((Happened.HUNGER, Happened.RITUAL_TOLL, Happened.DIED, Happened.BUILT)),
    **dict.fromkeys((Happened.CALLING_CHOSEN, Happened.GRAVE_RECOVERED, Happened.RITUAL)),
    **dict.fromkeys((Happened.REQUEST_FULFILLED, Happened.REQUEST_DENIED, Happened.TALE_ANSWERED)),
    **dict.fromkeys((Happened.HOLLOW_BANKED, Happened.HOLLOW_BUST)),
    **dict.fromkeys((Happened.ROOM_OPENED, Happened.RELIC_KEPT)),
    Happened.FEAT_DONE: None,
    Happened.BELL_ANSWERED: None,
    Happened.LEGACY_LEFT: None,
    **dict.fromkeys((Happened.DISCOVERY, Happened.CRAFTED)),
}
"""Any other kind of event is notable. None makes no headline."""

_FINDS_NAMED = 3


def of(game: Game, summary: Summary, later: Summary | None = None) -> list[Matter]:
    """`later` is what has been done since the summary ended."""
    content = game.content
    ranked = [
        (Rank.GRAVE, _opened(content, unlocks.opened_by(game, summary, later))),
        *_events(game, summary),
        (Rank.NOTABLE, _finds(content, summary)),
    ]
    return [Matter(rank, text, part=Part.HEADLINE) for rank, text in ranked if text]


def reward(content: Content, goal: str) -> str:
    entry = content.goals[goal]
    orders = "standing orders" if entry.standing_orders else ""
    return words.series([words.goods(content, entry.gives), orders])


def _opened(content: Content, keys: list[str]) -> str:
    names = words.series(words.name(content, key) for key in keys)
    return f"🔓 Now open: {names}." if names else ""


def _finds(content: Content, summary: Summary) -> str:
    """A lone find is worth its line of the chronicle."""
    found = [
        words.a(name) if times == 1 else f"{name} ×{times}"
        for key, times in summary.discoveries.items()
        if (name := content.discoveries[key].name)
    ]
    if len(found) == 1:
        return f"✨ Found {found[0]}. *{content.discoveries[min(summary.discoveries)].blurb}*"
    return f"✨ Found {words.some(found, _FINDS_NAMED)}." if found else ""


def _events(game: Game, summary: Summary) -> Iterator[tuple[Rank, str]]:
    """Of several of a kind, such as three levels of one skill, only the last is told."""
    latest = {(event.kind, event.subject): event for event in summary.events}
    for event in latest.values():
        if (rank := RANKS.get(event.kind, Rank.NOTABLE)) and not _is_a_stake(game, event):
            yield rank, _sentence(game, event, summary)


def _is_a_stake(game: Game, event: Event) -> bool:
    """Whether it is still so, in which case `stakes.dangers` tells it."""
    if game.run.is_dead:
        return False
    if event.kind is Happened.STORE_EMPTY:
        return survival.supply(game, event.subject).short and game.save.village.population > 0
    bare = [front.side for front in maw.bare_gates(game)]
    return event.kind in (Happened.WALLS_DOWN, Happened.MAW_ARRIVED) and event.subject in bare


def _sentence(game: Game, event: Event, summary: Summary) -> str:
    content = game.content
    if event.kind is Happened.TALE_UPSHOT:
        came = deals.terms(game, content.passages[event.subject].deal, day=event.amount)
        brought = words.goods(content, came.gives, "+")
        return words.sentences(
            f"📜 {event_words.event(content, event)}", f"({brought})" if brought else ""
        )
    if event.kind is Happened.SURGE:
        return "🏮 The lamplight drew a surge from the Maw." if summary.maw_damage else ""
    if event.kind is Happened.OMEN_BEGAN:
        return f"*{content.omens[event.subject].blurb}*"
    if event.kind is Happened.TRIAL_JUDGED:
        earned = trials.marks(game, event.amount)
        marks = words.count(earned, "mark") if earned else "no mark"
        name = content.omens[event.subject].name
        return f"🔮 The trial of {name} ended at {event.amount}%, for {marks}."
    if event.kind is not Happened.GOAL_DONE:
        return event_words.event(content, event)
    met, prize = event_words.event(content, event), reward(content, event.subject)
    return f"⭐ {met} It brought {prize}." if prize else f"⭐ {met}"
