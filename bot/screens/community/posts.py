"""Short texts that replace a channel post which is out of date or cannot be shown."""

from dataclasses import replace
from enum import StrEnum

from bot.screens.kit.screen import Screen


class Permission(StrEnum):
    """The permissions that the bot needs in order to post, as Discord's settings name them."""

    VIEW = "View Channel"
    SEND = "Send Messages"
    SEND_IN_THREADS = "Send Messages in Threads"
    EMBED = "Embed Links"
    ATTACH = "Attach Files"


def closed_post() -> Screen:
    """Return the last edit of an abandoned post. It stays, so it has no name, time or button."""
    return Screen([], content="This post was closed. `/status` and `/hold` show how things stand.")


def reopening_post() -> Screen:
    """Return a message that reopens an archived thread, since Discord allows no edit in one."""
    return Screen([], content="This thread was reopened to close an earlier post.")


def without_embeds(screen: Screen) -> Screen:
    why = f"This post could not be shown, because the bot lacked {Permission.EMBED} here."
    return replace(screen, embeds=[], attachment=None, content=why)
