"""The DMs."""

from discord import Embed

from bot.routes import Home
from bot.screens.screen import Button, Screen
from bot.turns.turn import Turn
from db.notices import Notice, NoticeKind


def notice_dm(notice: Notice, turn: Turn[None]) -> Screen:
    """For a death, `turn` holds the run as the digger fell. Otherwise it holds the present."""
    falls_at = turn.unix(turn.game.save.forecast.death_at or 0)
    text = {
        NoticeKind.WARNING: f"Left alone, {notice.digger} falls <t:{falls_at}:R>.",
        NoticeKind.DEATH: f"{notice.digger} fell <t:{notice.unix}:R>, on day {notice.day}.",
        NoticeKind.QUEUE_EMPTY: f"{notice.digger} has nothing left to dig.",
        NoticeKind.SHIFTS_FULL: f"{notice.digger} is fully rested.",
        NoticeKind.DIGEST: f"{notice.digger} has lasted to day {notice.day}.",
    }[notice.kind]
    return Screen([Embed(description=text)], [[Button("Open the panel", Home())]])
