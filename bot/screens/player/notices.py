"""The DMs. None of them counts as a visit, so none shows the returns as new.

Each has a line of plain content too, for a reader who has turned embeds off.
"""

from dataclasses import replace
from typing import assert_never

from discord import ButtonStyle, Embed

from bot import art
from bot.routes import Home
from bot.routes.line import Pause
from bot.routes.work import KeepDigging
from bot.screens.kit import advice, forecast_words, frame, marks, stakes, timers, words
from bot.screens.kit.matters import Matter
from bot.screens.kit.notice_words import WORDING
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death, heirs, refuge
from bot.turns.alarms import KINDS, NoticeKind
from bot.turns.turn import Turn
from db.notices import Notice
from game.state.run import Cause

_PANEL = Button("Open the panel", Home())


def notice_dm(notice: Notice, turn: Turn[None]) -> Screen:
    """For a death, `turn` holds the run as the digger fell. Otherwise it holds the present."""
    game, kind = turn.game, KINDS[notice.kind]
    title = WORDING[kind].title.format(digger=words.digger(game))
    outlook = words.lines(forecast_words.left(turn), *stakes.dangers(turn), timers.timers(turn))
    match kind:
        case NoticeKind.DEATH:
            shown = _embed(turn, death.title(game), *death.obituary(turn))
            card = frame.attach(shown, art.run_card(game))
            rows = marks.marked(game, [[*death.ways_on(game), frame.NO_DMS]])
            return Screen([shown], rows, card, content=f"{death.title(game)}. `/status` tells how.")
        case NoticeKind.WARNING:
            remedy = advice.remedy(turn)
            away = "*Going away? Pause stops the clock, and costs nothing.*"
            ways = _ways_out(turn)
            next_steps = words.lines(remedy.text, *(way.text for way in ways), away)
            shown = _embed(turn, title, outlook, _open_door(turn), next_steps)
            buttons = [*remedy.buttons, *(b for way in ways for b in way.buttons)]
            buttons.append(Button("Pause", Pause()))
        case NoticeKind.DIGEST:
            ideas = advice.suggestions(turn)
            shown, buttons = _embed(turn, frame.heading(game), outlook, ideas.text), ideas.buttons
        case NoticeKind.QUEUE_EMPTY | NoticeKind.SHIFTS_FULL:
            shown = _embed(turn, title, outlook)
            buttons = [Button("Dig", KeepDigging(), ButtonStyle.primary)]
        case _:
            assert_never(kind)
    rows = marks.marked(game, [buttons, [_PANEL, frame.NO_DMS]])
    return Screen([shown], rows, content=f"{title}. {forecast_words.left(turn)}")


def _ways_out(turn: Turn[None]) -> list[Matter]:
    """What can still be saved, should the death come. Each leads to its page, which asks first."""
    urged = [replace(step, buttons=[refuge.REFUGE]) for step in refuge.urged(turn)]
    return [*heirs.on_the_panel(turn), *urged]


def _open_door(turn: Turn[None]) -> str:
    ahead, refuge = turn.game.save.forecast, turn.game.save.refuge
    if ahead.cause is not Cause.MAW_BREACH or not ahead.souls_below:
        return ""
    if refuge.seals_at_breach:
        return f"The door will then be sealed on {words.count(ahead.souls_below, 'soul')}."
    return "The door of the `/refuge` is open, so a breach kills many of those below."


def _embed(turn: Turn[None], title: str, *blocks: str) -> Embed:
    return Embed(title=title, description=frame.fitted(blocks), colour=frame.colour(turn.game))
