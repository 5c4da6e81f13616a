"""The text and buttons of each topic in `/server`, and the sentences that confirm a change."""

from collections.abc import Mapping
from datetime import time

from discord import ButtonStyle, Colour, Embed

from bot.routes import Home
from bot.routes.community import (
    ChronicleAt,
    ChronicleHere,
    NameTheHold,
    PostBegin,
    PrivateForAll,
    StopChronicle,
)
from bot.screens.community.posts import Permission
from bot.screens.community.server import Section
from bot.screens.kit import words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from db.attendance import NEW_FOR_DAYS, Attendance
from db.servers import Server

MAX_MEMBERS_LISTED = 12  # This many of the longest possible names fit in one embed field.

_NEEDS_THE_BOT = "It needs the bot in this server."
_UNNAMED_NOTE = (
    "No new page or post here will name them, and a bell or a siege that is under way drops the "
    "name. Past chronicles and other old messages stay as they are, unless you delete them."
)
_PERMISSIONS_NOTE = (
    "The bot needs View Channel, Send Messages and Embed Links there, and in a thread "
    "Send Messages in Threads."
)


def chronicle(
    server: Server, default_time: time, lacking: Permission | None, *, has_bot: bool
) -> Section:
    """Describe the daily news post. `lacking` is a permission that the bot lacks in its channel."""
    hour = default_time if server.chronicle_hour is None else time(server.chronicle_hour)
    cannot_post = lacking not in (None, Permission.ATTACH)  # Without files, it posts only text.
    if not has_bot:
        summary = _NEEDS_THE_BOT
    elif not server.channel_id:
        summary = "Off."
    elif server.channel_lost:
        why = f"lacks {lacking}" if cannot_post else "may no longer post"
        summary = f"⚠️ Stopped: the bot {why} in <#{server.channel_id}>. Choose a channel again."
    elif cannot_post:
        summary = f"⚠️ Posts cannot be shown in <#{server.channel_id}>: the bot needs {lacking}."
    else:
        summary = f"In <#{server.channel_id}>, at {hour:%H:%M} UTC on each day that has news."
    buttons = [
        *([Button("Post the chronicle here", ChronicleHere())] if has_bot else []),
        *([Button("Stop the chronicle", StopChronicle())] if server.channel_id else []),
    ]
    about = (
        "One post a day: who arrived, fell or took the lead, and how the Hold stands. "
        "`/server chronicle:` takes any channel."
    )
    hours = {n: f"{n:02}:00 UTC" for n in range(24)}
    labels = {None: f"The usual hour, {default_time:%H:%M} UTC"} | hours
    options = [
        Option(label, ChronicleAt(n), selected=n == server.chronicle_hour)
        for n, label in labels.items()
    ]
    hour_menu = [Menu("Hour", options)] if has_bot else []
    return Section("Chronicle", summary, about, [buttons, *hour_menu])


def chronicle_set_text(channel_id: int, *, was_posted: bool) -> str:
    if was_posted:
        return f"A test post went to <#{channel_id}>."
    refusal = f"⚠️ The test post to <#{channel_id}> was refused, so the chronicle was not moved."
    return f"{refusal} {_PERMISSIONS_NOTE}"


def begin_button(*, has_bot: bool) -> Section:
    return Section(
        "Begin button",
        "A post to pin, for newcomers." if has_bot else _NEEDS_THE_BOT,
        "Whoever presses it gets their own village, in a reply that only they see.",
        [[Button("Post a Begin button here", PostBegin())]] if has_bot else [],
    )


def begin_post() -> Screen:
    text = (
        "**The Maw is coming for the village, and it cannot be killed.** Dig, raise walls and keep "
        "everyone fed for as many days as you can. A minute or two, a few times a day, is enough: "
        "the world runs on while you are away.\n\n"
        "**Begin** starts your own village, or opens the one that you have. Only you see it."
    )
    embed = Embed(title="Mawbound", description=text, colour=Colour.dark_gold())
    return Screen([embed], [[Button("Begin", Home(), ButtonStyle.primary, "⛏️")]])


def begin_posted_text(channel_id: int, *, was_posted: bool) -> str:
    if was_posted:
        return f"The Begin button is in <#{channel_id}>. Pin it, so that newcomers find it."
    return f"⚠️ The post to <#{channel_id}> was refused. {_PERMISSIONS_NOTE}"


def replies(server: Server) -> Section:
    label = "Make replies public" if server.private else "Make replies private"
    return Section(
        "Replies",
        "Private for everyone." if server.private else "Public, unless a player opts out.",
        "Private replies keep a busy channel clear. To confine the game to one channel, use "
        "Server Settings, Integrations.",
        [[Button(label, PrivateForAll(not server.private))]],
    )


def members(hidden: Mapping[int, str | None], banned: Mapping[int, str | None]) -> Section:
    """List the hidden and the banned, given as names (None if unknown) by user id."""
    return Section(
        "Hidden and blocked",
        f"{len(hidden):,} hidden, {len(banned):,} blocked.",
        "`/server hide:` keeps a player's name off new pages and posts here, and lets them play. "
        "`/server block:` also stops them playing here. `unhide:` and `unblock:` undo them.",
        details={"Hidden": _list_players(hidden), "Blocked": _list_players(banned)},
    )


def hiding_text(name: str, *, hidden: bool) -> str:
    name = words.escape(name)
    if hidden:
        return f"{name} is off this server's boards, and `/top` tells them. {_UNNAMED_NOTE}"
    return f"{name} is no longer hidden."


def ban_text(name: str, *, banned: bool) -> str:
    if banned:
        return f"{words.escape(name)} cannot play in this server. {_UNNAMED_NOTE}"
    return f"{words.escape(name)} is not blocked by this server."


def activity(counts: Attendance) -> Section:
    played = f"{counts.today:,} today, {counts.week:,} this week, {counts.season:,} this season."
    back = f"Newcomers who came back on a later day: {counts.came_back:,} of {counts.newcomers:,}."
    return Section(
        "Players",
        words.lines(played, back if counts.newcomers else ""),
        "Those who played in this server, by UTC. A week starts on Monday, and a season is a "
        f"calendar month. Newcomers began here in the {NEW_FOR_DAYS} days before today. Anyone "
        "who has erased their data, or is known to have left, is not counted.",
    )


def _list_players(players: Mapping[int, str | None]) -> str:
    """List players by name, or else by user id, which `/server`'s options also accept."""
    listed = [
        words.escape(name) if name else f"the user with id `{user_id}`"
        for user_id, name in [*players.items()][:MAX_MEMBERS_LISTED]
    ]
    rest = len(players) - len(listed)
    return words.series([*listed, f"{rest:,} more" if rest else ""]) or "Nobody."


def hold_section(server: Server, lacking: Permission | None, *, has_bot: bool) -> Section:
    if not (has_bot and server.channel_id) or server.channel_lost:
        posted = "`/hold` works. Sieges are posted once the chronicle has a channel."
    elif not lacking:
        posted = f"Sieges are posted in <#{server.channel_id}>."
    else:
        how = "are text only" if lacking is Permission.ATTACH else "cannot be shown"
        posted = f"⚠️ Posts in <#{server.channel_id}> {how}: the bot needs {lacking}."
    ranked = "Ranked by this server's name." if server.named else "Ranked without a name."
    label = "Rank it without a name" if server.named else "Rank it by name"
    return Section(
        "The Hold",
        words.lines(posted, ranked),
        "Players in every other server can see the ranking of Holds. A name there needs the bot "
        "in this server.",
        [[Button(label, NameTheHold(not server.named))]],
    )
