"""Builds notices: DMs about a death, a danger or idle work, and the daily digest.

Each also has a line of plain text, for readers who have turned embeds off.
"""

from dataclasses import replace
from typing import assert_never

from discord import ButtonStyle

from bot import art
from bot.routes import Home
from bot.routes.line import Pause
from bot.screens.kit import forecast_words, frame, routine_words, timers, words
from bot.screens.kit.line_budget import PanelLine, Priority
from bot.screens.kit.notice_words import WORDING
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death, heirs, refuge
from bot.turns.notice_kinds import NOTICE_KINDS, NoticeKind
from bot.turns.turn import Turn
from db.notices import Notice
from game.idle import offers
from game.idle.offers import Offer
from game.state.run import Cause

_PANEL_BUTTON = Button("Open the panel", Home())


def notice_dm(notice: Notice, turn: Turn[None]) -> Screen:
    """Return the DM. `turn` holds the run as it is now, or for a death as it was then."""
    game, kind = turn.game, NOTICE_KINDS[notice.kind]
    title = WORDING[kind].title.format(digger=words.digger(game))
    outlook = words.lines(
        forecast_words.time_left(turn),
        *forecast_words.danger_lines(turn),
        timers.status_lines(turn),
    )
    colour = frame.colour(game)
    match kind:
        case NoticeKind.DEATH:
            embed = frame.new_embed(death.title(game), colour, *death.obituary(turn))
            card = frame.attach_picture(embed, art.run_card(game))
            rows = frame.stamp_terms(game, [[*death.next_buttons(game), frame.NO_DMS]])
            return Screen([embed], rows, card, content=f"{death.title(game)}. `/status` tells how.")
        case NoticeKind.WARNING:
            remedy = _offer_lines(turn, *offers.rescues(game))
            pause_tip = "*Going away? Pause stops the clock, and costs nothing.*"
            resorts = _last_resorts(turn)
            advice = remedy.text or routine_words.NO_RESCUE
            next_steps = words.lines(advice, *(resort.text for resort in resorts), pause_tip)
            embed = frame.new_embed(title, colour, outlook, _refuge_warning(turn), next_steps)
            buttons = [*remedy.buttons, *(button for line in resorts for button in line.buttons)]
            buttons.append(Button("Pause", Pause()))
        case NoticeKind.DIGEST | NoticeKind.QUEUE_EMPTY | NoticeKind.SHIFTS_FULL:
            chores = _offer_lines(turn, offers.on_offer(game).first)
            heading = frame.heading(game) if kind is NoticeKind.DIGEST else title
            embed = frame.new_embed(heading, colour, outlook, chores.text)
            buttons = [*chores.buttons]
        case _:
            assert_never(kind)
    rows = frame.stamp_terms(game, [buttons, [_PANEL_BUTTON, frame.NO_DMS]])
    return Screen([embed], rows, content=f"{title}. {forecast_words.time_left(turn)}")


def _offer_lines(turn: Turn[None], *offered: Offer | None) -> PanelLine:
    """Join the lines of Work and Brace, and highlight the first button."""
    lines = [routine_words.offer_line(turn, offer) for offer in offered if offer]
    buttons = [button for line in lines for button in line.buttons]
    buttons[:1] = [replace(first, style=ButtonStyle.primary) for first in buttons[:1]]
    return PanelLine(Priority.ESSENTIAL, words.lines(*(line.text for line in lines)), buttons)


def _last_resorts(turn: Turn[None]) -> list[PanelLine]:
    """Return advice to retire the digger or to use the refuge, whose buttons only open pages."""
    refuge_steps = [replace(step, buttons=[refuge.REFUGE]) for step in refuge.advised_step(turn)]
    return [*heirs.panel_lines(turn), *refuge_steps]


def _refuge_warning(turn: Turn[None]) -> str:
    """Say what a forecast breach of the gate would do to those in the refuge, a shelter below."""
    forecast = turn.game.save.forecast
    if forecast.cause is not Cause.MAW_BREACH or not forecast.souls_below:
        return ""
    if turn.game.save.refuge.seals_at_breach:
        return f"The door will then be sealed on {words.count(forecast.souls_below, 'soul')}."
    return "The door of the `/refuge` is open, so a breach kills many of those below."
