"""What a player is told about their own bell.

The bell is a post that asks a server for help when a digger is near death. Each member who answers
it stops that digger's clock for a while.
"""

from collections.abc import Sequence

from bot.routes.community import RunOn
from bot.routes.player import SetBell
from bot.screens.kit import time_words, words
from bot.screens.kit.screen import Button
from bot.turns.turn import Turn
from db.bells import Bell, BellAnswer
from game.bell import may_release_clock

LET_IT_RING = Button("Let the bell ring", SetBell(on=True), emoji="🔔")
_RUN_CLOCK_NOW = Button("Run the clock now", RunOn(), emoji="▶️")


def answerers_text(answers: Sequence[BellAnswer]) -> str:
    """Return `Ada, Brin and 2 neighbours`. A member whose name is private is a "neighbour"."""
    names = [f"**{words.escape(answer.name)}**" for answer in answers if answer.name]
    unnamed = len(answers) - len(names)
    if unnamed == 1:
        return words.series([*names, "a neighbour" if names else "A neighbour"])
    return words.series([*names, f"{unnamed} neighbours" if unnamed else ""])


def _should_suggest_bell(turn: Turn[object]) -> bool:
    return turn.news.bell_offered and not turn.game.profile.settings.bell


def news_line(turn: Turn[object]) -> str:
    if _should_suggest_bell(turn):
        return "🔔 If the end nears while you are away, a bell can call this server to help."
    if not (turn.news.bell_answered and turn.bell and turn.bell.answers):
        return ""
    answers = turn.bell.answers
    delay = time_words.span(turn, sum(answer.seconds for answer in answers))
    return f"🔔 {answerers_text(answers)} answered your bell, and bought you {delay}."


def stopped_clock_line(turn: Turn[object]) -> str:
    """Say until when a bell, an outage or an update holds the clock. A pause gets no line."""
    if not turn.delay_seconds or turn.game.save.clock.is_paused:
        return ""
    resumes = time_words.timestamp(turn.unix(turn.game.save.clock.seconds))
    return f"⏸️ Your clock is held. It runs again {resumes}, and you can act meanwhile."


def buttons(turn: Turn[object]) -> list[Button]:
    """Offer to turn the bell on, or to restart a clock that it stopped if the danger is over."""
    if _should_suggest_bell(turn):
        return [LET_IT_RING]
    is_stopped_by_bell = turn.is_own_turn and turn.delay_seconds and turn.bell and turn.bell.answers
    return [_RUN_CLOCK_NOW] if is_stopped_by_bell and may_release_clock(turn.game) else []


def journal_line(bell: Bell) -> str:
    rang = f"The bell rang for {words.escape(bell.digger)} on day {bell.day:,}."
    if bell.answers:
        return words.sentences(rang, f"{answerers_text(bell.answers)} answered.")
    return words.sentences(rang, "Nobody came." if bell.outcome else "It is ringing still.")


def setting_text(turn: Turn[object]) -> str:
    game, rules = turn.game, turn.game.content.bell
    explanation = (
        f"{time_words.span(turn, rules.lead_seconds)} before the end, a post asks the server "
        f"where you last played for help. Up to {rules.max_answers} members can each hold your "
        f"clock for {time_words.span(turn, rules.delay_seconds)}."
    )
    if not game.profile.settings.bell:
        return f"Off. If it is on, then {explanation}"
    note = "⚠️ It has nowhere to ring: that takes a server with a chronicle channel (`/server`)."
    return words.lines(f"On. {explanation}", "" if turn.bell_can_ring else note)
