"""Headlines: one line for each notable event (a loss, an unlock, a find) in a game `Summary`."""

from collections.abc import Iterator

from bot.screens.kit import event_words, omen_words, words
from bot.screens.kit.line_budget import PanelLine, Priority, Section
from game.content import Content
from game.core import Game
from game.state.events import Event, EventKind
from game.state.summary import Summary
from game.systems import unlocks
from game.systems.digger import skills
from game.systems.effects import deals
from game.systems.siege import maw
from game.systems.stores import survival

_ESSENTIAL_EVENTS = {  # These are always shown. Other events are shown if they fit.
    EventKind.WALLS_DOWN,
    EventKind.STORE_EMPTY,
    EventKind.PICK_BROKE,
    EventKind.MAW_ARRIVED,
    EventKind.REFUGE_TOLL,
    EventKind.FIRST_WENT_DOWN,
    EventKind.STRATUM_REACHED,
    EventKind.GOAL_DONE,
    EventKind.OMEN_ENDED,  # The result of days of work.
    EventKind.TALE_UPSHOT,
}
_REPORTED_ELSEWHERE = {  # By a warning, by another line, or by the screen of the action itself.
    *(EventKind.HUNGER, EventKind.RITUAL_TOLL, EventKind.DIED, EventKind.BUILT),
    *(EventKind.CALLING_CHOSEN, EventKind.GRAVE_RECOVERED, EventKind.RITUAL),
    *(EventKind.REQUEST_FULFILLED, EventKind.REQUEST_DENIED, EventKind.TALE_ANSWERED),
    *(EventKind.HOLLOW_BANKED, EventKind.HOLLOW_BUST, EventKind.ROOM_OPENED, EventKind.RELIC_KEPT),
    *(EventKind.FEAT_DONE, EventKind.BELL_ANSWERED, EventKind.LEGACY_LEFT),
    *(EventKind.DISCOVERY, EventKind.CRAFTED),
}
_MAX_FINDS_NAMED = 3


def from_summary(game: Game, summary: Summary, later: Summary | None = None) -> list[PanelLine]:
    """Return the headlines of `summary`. `later` is what the player has done since it ended."""
    content = game.content
    unlocked = words.names(content, unlocks.unlocked_during(game, summary, later))
    found = [
        (Priority.ESSENTIAL, f"🔓 Now open: {unlocked}." if unlocked else ""),
        *_event_headlines(game, summary),
        (Priority.NOTABLE, _finds_text(content, summary)),
    ]
    return [PanelLine(priority, text, section=Section.HEADLINE) for priority, text in found if text]


def goal_reward_text(content: Content, goal: str) -> str:
    """Describe the reward for one of the elder's goals (the game's chain of tasks)."""
    entry = content.goals[goal]
    orders = "standing orders" if entry.standing_orders else ""
    return words.series([words.goods(content, entry.gives), orders])


def _finds_text(content: Content, summary: Summary) -> str:
    found = [
        words.a(name) if times == 1 else f"{name} ×{times}"
        for key, times in summary.discoveries.items()
        if (name := content.discoveries[key].name)
    ]
    if len(found) == 1:
        return f"✨ Found {found[0]}. *{content.discoveries[min(summary.discoveries)].blurb}*"
    return f"✨ Found {words.first_few(found, _MAX_FINDS_NAMED)}." if found else ""


def _event_headlines(game: Game, summary: Summary) -> Iterator[tuple[Priority, str]]:
    """Yield the priority and text of events. Of several with one kind and subject, use the last."""
    latest = {(event.kind, event.subject): event for event in summary.events}
    for event in latest.values():
        if event.kind not in _REPORTED_ELSEWHERE and not _is_current_danger(game, event):
            priority = Priority.ESSENTIAL if event.kind in _ESSENTIAL_EVENTS else Priority.NOTABLE
            yield priority, _event_text(game, event, summary)


def _is_current_danger(game: Game, event: Event) -> bool:
    """Whether the event's danger still holds, so that `forecast_words` already warns of it."""
    if game.run.is_dead:
        return False
    if event.kind is EventKind.STORE_EMPTY:
        return survival.supply(game, event.subject).short and game.save.village.population > 0
    unwalled = [front.side for front in maw.unwalled_fronts(game)]
    return event.kind in (EventKind.WALLS_DOWN, EventKind.MAW_ARRIVED) and event.subject in unwalled


def _event_text(game: Game, event: Event, summary: Summary) -> str:
    """Return the headline of an event, or "" if it changed nothing that the player can act on."""
    content, text = game.content, event_words.describe(game.content, event)
    if event.kind is EventKind.TALE_UPSHOT:  # A story's outcome. `amount` is the day of its prices.
        terms = deals.terms(game, content.passages[event.subject].deal, day=event.amount)
        brought = words.goods(content, terms.gives, "+")
        return words.sentences(f"📜 {text}", f"({brought})" if brought else "")
    if event.kind is EventKind.SURGE:
        return "🏮 The lamplight drew a surge from the Maw." if summary.maw_damage else ""
    if event.kind is EventKind.NODE_LEARNED:  # A skill's level is news only if it brings a perk.
        has_perk = any(content.perks[key].skill == event.subject for key in skills.open_perks(game))
        return text if has_perk else ""
    if event.kind is EventKind.OMEN_BEGAN:
        return f"*{content.omens[event.subject].blurb}*"
    if event.kind is EventKind.OMEN_ENDED:
        met = [omen for omen in game.save.omens.met if omen.id == event.subject]
        return f"🔮 {omen_words.result_text(game, met[-1]) if met else text}"
    if event.kind is EventKind.GOAL_DONE:
        reward = goal_reward_text(content, event.subject)
        return words.sentences(f"⭐ {text}", f"It brought {reward}." if reward else "")
    return text
