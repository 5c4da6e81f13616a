"""What the bell says to the player whose bell it is."""

from collections.abc import Sequence

from bot.routes.bell import RunOn, SetBell
from bot.screens.kit import time_words, words
from bot.screens.kit.screen import Button
from bot.turns.turn import Turn
from db.bells import Answer, Bell
from game.bell import may_run_on

LET_IT_RING = Button("Let the bell ring", SetBell(on=True), emoji="🔔")
_RUN_ON = Button("Run the clock now", RunOn(), emoji="▶️")


def who(answers: Sequence[Answer]) -> str:
    """`Ada, Brin and 2 neighbours`: the last are those who may not be named."""
    names = [f"**{words.plain(answer.name)}**" for answer in answers if answer.name]
    rest = len(answers) - len(names)
    unnamed = "a neighbour" if names else "A neighbour"
    return words.series([*names, f"{rest} neighbours" if rest > 1 else unnamed * rest])


def is_offered(turn: Turn[object]) -> bool:
    return turn.news.bell_offered and not turn.game.profile.settings.bell


def news(turn: Turn[object]) -> str:
    if is_offered(turn):
        return "🔔 If the end nears while you are away, a bell can call this server to help."
    if not (turn.news.bell_answered and turn.bell and turn.bell.answers):
        return ""
    answers = turn.bell.answers
    bought = time_words.span(turn, sum(answer.seconds for answer in answers))
    return f"🔔 {who(answers)} answered your bell, and bought you {bought}."


def held(turn: Turn[object]) -> str:
    """Whatever holds the clock, since the player would wonder why nothing moves."""
    if not turn.held_seconds or turn.game.save.clock.is_paused:
        return ""
    runs_on = time_words.stamp(turn.unix(turn.game.save.clock.seconds))
    return f"⏸️ Your clock is held. It runs again {runs_on}, and you can act meanwhile."


def buttons(turn: Turn[object]) -> list[Button]:
    """For any page: the offer, or the way out of a hold that is no longer needed."""
    if is_offered(turn):
        return [LET_IT_RING]
    is_held = turn.is_visit and turn.held_seconds and turn.bell and turn.bell.answers
    return [_RUN_ON] if is_held and may_run_on(turn.game) else []


def in_journal(bell: Bell) -> str:
    rang = f"The bell rang for {words.plain(bell.digger)} on day {bell.day:,}."
    if bell.answers:
        return words.sentences(rang, f"{who(bell.answers)} answered.")
    return words.sentences(rang, "Nobody came." if bell.outcome else "It is ringing still.")


def setting(turn: Turn[object]) -> str:
    game, rules = turn.game, turn.game.content.bell
    does = (
        f"{time_words.span(turn, rules.lead_seconds)} before the end, a post asks the server "
        f"where you last played for help. Up to {rules.answers} members can each hold your clock "
        f"for {time_words.span(turn, rules.hold_seconds)}."
    )
    if not game.profile.settings.bell:
        return f"Off. If it is on, then {does}"
    mute = "⚠️ It has nowhere to ring: that takes a server with a chronicle channel (`/server`)."
    return words.lines(f"On. {does}", "" if turn.bell_can_ring else mute)
