"""Headlines: one line for each notable event (a loss, an unlock, a find) in a game `Summary`."""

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

# A kind of event that is not listed is NOTABLE. None means no headline.
_PRIORITIES: dict[Happened, Rank | None] = {
    Happened.WALLS_DOWN: Rank.GRAVE,
    Happened.STORE_EMPTY: Rank.GRAVE,
    Happened.PICK_BROKE: Rank.GRAVE,
    Happened.MAW_ARRIVED: Rank.GRAVE,
    Happened.REFUGE_TOLL: Rank.GRAVE,
    Happened.FIRST_WENT_DOWN: Rank.GRAVE,
    Happened.STRATUM_REACHED: Rank.GRAVE,
    Happened.GOAL_DONE: Rank.GRAVE,
    Happened.TRIAL_JUDGED: Rank.GRAVE,  # The result of days of work.
    Happened.TALE_UPSHOT: Rank.GRAVE,
    # Each of these is already reported by a warning, or by the screen of the action itself.
    **dict.fromkeys((Happened.HUNGER, Happened.RITUAL_TOLL, Happened.DIED, Happened.BUILT)),
    **dict.fromkeys((Happened.CALLING_CHOSEN, Happened.GRAVE_RECOVERED, Happened.RITUAL)),
    **dict.fromkeys((Happened.REQUEST_FULFILLED, Happened.REQUEST_DENIED, Happened.TALE_ANSWERED)),
    **dict.fromkeys((Happened.HOLLOW_BANKED, Happened.HOLLOW_BUST)),
    **dict.fromkeys((Happened.ROOM_OPENED, Happened.RELIC_KEPT)),
    **dict.fromkeys((Happened.FEAT_DONE, Happened.BELL_ANSWERED, Happened.LEGACY_LEFT)),
    **dict.fromkeys((Happened.DISCOVERY, Happened.CRAFTED)),
}

_MAX_FINDS_NAMED = 3


def from_summary(game: Game, summary: Summary, later: Summary | None = None) -> list[Matter]:
    """Return the headlines of `summary`. `later` is what the player has done since it ended."""
    content = game.content
    found = [
        (Rank.GRAVE, _unlocks_text(content, unlocks.opened_by(game, summary, later))),
        *_event_headlines(game, summary),
        (Rank.NOTABLE, _finds_text(content, summary)),
    ]
    return [Matter(priority, text, part=Part.HEADLINE) for priority, text in found if text]


def goal_reward_text(content: Content, goal: str) -> str:
    """Describe the reward for one of the elder's goals (the game's chain of tasks)."""
    entry = content.goals[goal]
    orders = "standing orders" if entry.standing_orders else ""
    return words.series([words.goods(content, entry.gives), orders])


def _unlocks_text(content: Content, keys: list[str]) -> str:
    names = words.series(words.name(content, key) for key in keys)
    return f"🔓 Now open: {names}." if names else ""


def _finds_text(content: Content, summary: Summary) -> str:
    """List the discoveries. A single one also gets its flavour text."""
    found = [
        words.a(name) if times == 1 else f"{name} ×{times}"
        for key, times in summary.discoveries.items()
        if (name := content.discoveries[key].name)
    ]
    if len(found) == 1:
        return f"✨ Found {found[0]}. *{content.discoveries[min(summary.discoveries)].blurb}*"
    return f"✨ Found {words.some(found, _MAX_FINDS_NAMED)}." if found else ""


def _event_headlines(game: Game, summary: Summary) -> Iterator[tuple[Rank, str]]:
    """Yield a headline for each event. Of several with one kind and subject, use the last."""
    latest = {(event.kind, event.subject): event for event in summary.events}
    for event in latest.values():
        priority = _PRIORITIES.get(event.kind, Rank.NOTABLE)
        if priority and not _is_current_danger(game, event):
            yield priority, _event_text(game, event, summary)


def _is_current_danger(game: Game, event: Event) -> bool:
    """Whether the event's danger still holds, so that `forecast_words` already warns of it."""
    if game.run.is_dead:
        return False
    if event.kind is Happened.STORE_EMPTY:
        return survival.supply(game, event.subject).short and game.save.village.population > 0
    unwalled = [front.side for front in maw.bare_gates(game)]
    return event.kind in (Happened.WALLS_DOWN, Happened.MAW_ARRIVED) and event.subject in unwalled


def _event_text(game: Game, event: Event, summary: Summary) -> str:
    content, text = game.content, event_words.event(game.content, event)
    if event.kind is Happened.TALE_UPSHOT:
        terms = deals.terms(game, content.passages[event.subject].deal, day=event.amount)
        brought = words.goods(content, terms.gives, "+")
        return words.sentences(f"📜 {text}", f"({brought})" if brought else "")
    if event.kind is Happened.SURGE:
        return "🏮 The lamplight drew a surge from the Maw." if summary.maw_damage else ""
    if event.kind is Happened.OMEN_BEGAN:
        return f"*{content.omens[event.subject].blurb}*"
    if event.kind is Happened.TRIAL_JUDGED:
        earned = trials.marks(game, event.amount)
        marks = words.count(earned, "mark") if earned else "no mark"
        name = content.omens[event.subject].name
        return f"🔮 The trial of {name} ended at {event.amount}%, for {marks}."
    if event.kind is Happened.GOAL_DONE:
        reward = goal_reward_text(content, event.subject)
        return words.sentences(f"⭐ {text}", f"It brought {reward}." if reward else "")
    return text
