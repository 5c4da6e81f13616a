"""What a server's admins have set. Always private."""

from collections.abc import Mapping, Sequence
from datetime import time

from discord import Colour, Embed

from bot.routes.server import ChronicleHere, PrivateForAll, StopChronicle
from bot.screens.kit import words
from bot.screens.kit.screen import Button, Screen
from db.servers import Server

HIDDEN_LISTED = 12
"""As many of the longest names as a field holds."""


def server_settings(
    server: Server, hidden: Mapping[int, str | None], daily_tick: time, changes: Sequence[str]
) -> Screen:
    embed = Embed(
        title="This server's settings", description="\n".join(changes), colour=Colour.light_grey()
    )
    embed.add_field(name="Chronicle", value=_chronicle(server, daily_tick), inline=False)
    replies = "Private for everyone." if server.private else "Public, unless a player opts out."
    embed.add_field(name="Replies", value=replies, inline=False)
    embed.add_field(name="Hidden from the boards", value=_hidden(hidden), inline=False)
    embed.set_footer(text="To confine the bot to a channel: Server Settings, Integrations.")
    buttons = [
        Button("Post the chronicle here", ChronicleHere()),
        *([Button("Stop the chronicle", StopChronicle())] if server.channel_id else []),
        Button(
            "Make replies public" if server.private else "Make replies private",
            PrivateForAll(not server.private),
        ),
    ]
    return Screen([embed], [buttons], private=True)


def chronicle_chosen(channel_id: int, *, reached: bool) -> str:
    if reached:
        return f"A test post went to <#{channel_id}>."
    return (
        f"⚠️ The test post to <#{channel_id}> was refused, so the chronicle was not moved. "
        "The bot needs View Channel, Send Messages and Embed Links there, and in a thread "
        "Send Messages in Threads."
    )


def hiding_changed(name: str, *, hidden: bool) -> str:
    if hidden:
        return f"{words.plain(name)} is left off this server's boards, and is named nowhere here."
    return f"{words.plain(name)} is allowed on the boards and the chronicle."


def _chronicle(server: Server, daily_tick: time) -> str:
    if not server.channel_id:
        return "Off. It is one post a day: the fallen, records, milestones and the top five."
    if server.channel_lost:
        return f"Stopped: the bot may no longer post in <#{server.channel_id}>. Choose a channel."
    return f"In <#{server.channel_id}>, at {daily_tick:%H:%M} UTC on each day that has news."


def _hidden(players: Mapping[int, str | None]) -> str:
    """One with no name on record is given by their id, which `/server unhide:` also takes."""
    if not players:
        return "Nobody. `/server hide:` takes a player off."
    listed = [
        words.plain(name) if name else f"the user with id `{user_id}`"
        for user_id, name in [*players.items()][:HIDDEN_LISTED]
    ]
    rest = len(players) - len(listed)
    names = words.series([*listed, f"{rest:,} more" if rest else ""])
    return f"{names}. `/server unhide:` puts a player back."
