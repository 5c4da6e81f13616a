"""The permissions needed to post in a channel, and texts for closed or undisplayable posts."""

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
    """Return the last text of a post that will get no more updates. Nothing in it can go stale."""
    return Screen([], content="This post was closed. `/status` and `/hold` show how things stand.")


def reopening_post() -> Screen:
    """Return a message that reopens an archived thread, since Discord allows no edit in one."""
    return Screen([], content="This thread was reopened to close an earlier post.")


def cannot_embed_post(screen: Screen) -> Screen:
    why = f"This post could not be shown, because the bot lacked {Permission.EMBED} here."
    return replace(screen, embeds=[], attachment=None, content=why)
