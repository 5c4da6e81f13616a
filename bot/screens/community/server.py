"""What a server's admins have set. Always private."""

from collections.abc import Sequence
from datetime import time

from discord import Colour, Embed

from bot.routes.server import ChronicleHere, PrivateForAll, StopChronicle
from bot.screens.kit.screen import Button, Screen
from db.servers import Server

HIDDEN_LISTED = 30


def server_settings(
    server: Server, hidden: Sequence[int], daily_tick: time, changes: Sequence[str]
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
            f"Make replies {'public' if server.private else 'private'}",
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


def hiding_changed(user_id: int, *, hidden: bool) -> str:
    return f"<@{user_id}> is {'left off' if hidden else 'allowed on'} the boards and the chronicle."


def _chronicle(server: Server, daily_tick: time) -> str:
    if not server.channel_id:
        return "Off. It is one post a day: the fallen, records, milestones and the top five."
    if server.channel_lost:
        return f"Stopped: the bot may no longer post in <#{server.channel_id}>. Choose a channel."
    return f"In <#{server.channel_id}>, at {daily_tick:%H:%M} UTC on each day that has news."


def _hidden(user_ids: Sequence[int]) -> str:
    if not user_ids:
        return "Nobody. `/server hide:` takes a player off."
    names = ", ".join(f"<@{user_id}>" for user_id in user_ids[:HIDDEN_LISTED])
    more = f" and {len(user_ids) - HIDDEN_LISTED:,} more" if user_ids[HIDDEN_LISTED:] else ""
    return f"{names}{more}. `/server unhide:` puts a player back."
