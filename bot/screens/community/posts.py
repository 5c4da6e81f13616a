"""The permissions needed to post in a channel, and texts for stale or undisplayable posts."""

from dataclasses import replace
from enum import StrEnum

from bot.screens.kit.screen import Screen


class Permission(StrEnum):
    """Each value is the name that Discord's settings show."""

    VIEW = "View Channel"
    SEND = "Send Messages"
    SEND_IN_THREADS = "Send Messages in Threads"
    EMBED = "Embed Links"
    ATTACH = "Attach Files"


def closed_post() -> Screen:
    """Return an abandoned post's new text. As it is permanent, it has no name, time or button."""
    return Screen([], content="This post was closed. `/status` and `/hold` show how things stand.")


def reopening_post() -> Screen:
    """Return a message that reopens an archived thread, since Discord allows no edit in one."""
    return Screen([], content="This thread was reopened to close an earlier post.")


def without_embeds(screen: Screen) -> Screen:
    why = f"This post could not be shown, because the bot lacked {Permission.EMBED} here."
    return replace(screen, embeds=[], attachment=None, content=why)
