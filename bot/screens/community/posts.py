"""What stands in for a channel post that has been left behind, or that cannot be shown."""

from dataclasses import replace
from enum import StrEnum

from bot.screens.kit.screen import Screen


class Permission(StrEnum):
    """What the bot needs in order to post, by the names in Discord's settings."""

    VIEW = "View Channel"
    SEND = "Send Messages"
    SEND_IN_THREADS = "Send Messages in Threads"
    EMBED = "Embed Links"
    ATTACH = "Attach Files"


def closed() -> Screen:
    """It stays for good, so it has no name, time or button."""
    return Screen([], content="This post was closed. `/status` and `/hold` show how things stand.")


def reopening() -> Screen:
    """An archived thread takes no edit until a new message has reopened it."""
    return Screen([], content="This thread was reopened to close an earlier post.")


def without_embeds(screen: Screen) -> Screen:
    why = f"This post could not be shown, because the bot lacked {Permission.EMBED} here."
    return replace(screen, embeds=[], attachment=None, content=why)
