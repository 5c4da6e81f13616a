"""What `/server` is made of. A new setting is a function that reads its `Section`, in `TOPICS`.

Its buttons are `Managing` routes. Their handler, in any cog, gets the server from `managed_server`,
makes the change, and answers with `show_server`.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from discord import app_commands

from bot.interactions import place, registration
from bot.interactions.parts import parts_of
from bot.interactions.reply import Interaction, show
from bot.screens.community import prize as prize_words
from bot.screens.community import server as pages
from bot.screens.community import server_sections as sections
from bot.screens.community.server import Section
from bot.screens.hold.settings import hold_section
from bot.sending import sender
from db import blocks, names, prizes
from db.servers import Server


@dataclass(frozen=True, slots=True)
class Topic:
    read: Callable[[Interaction, Server], Awaitable[Section]]
    in_set_up: bool = False
    """The first-time set-up shows it too. That has room for four rows of controls in all."""


async def _begin(interaction: Interaction, _: Server) -> Section:
    return sections.begin(has_bot=not place.lacks_bot(interaction))


async def _chronicle(interaction: Interaction, server: Server) -> Section:
    daily_tick = parts_of(interaction).settings.daily_tick
    lacking = sender.lacking(interaction.client, server.guild_id, server.channel_id or 0)
    return sections.chronicle(server, daily_tick, lacking, has_bot=not place.lacks_bot(interaction))


async def _hold(interaction: Interaction, server: Server) -> Section:
    lacking = sender.lacking(interaction.client, server.guild_id, server.channel_id or 0)
    return hold_section(server, lacking, has_bot=not place.lacks_bot(interaction))


async def _prize(interaction: Interaction, server: Server) -> Section:
    parts, guild_id = parts_of(interaction), server.guild_id
    prize, report = await prizes.read(parts.db, guild_id), parts.servers.prizes.report
    role = report(guild_id, prize.role_id) if prize.role_id else None
    former = sorted({role_id for _, role_id in await prizes.former_holders(parts.db, guild_id)})
    if prize.held and prize.held != prize.wanted and prize.held[1] not in former:
        former.append(prize.held[1])
    link = registration.prize_link(interaction.client, guild_id)
    return prize_words.section(prize, role, [report(guild_id, old) for old in former], link)


async def _replies(_: Interaction, server: Server) -> Section:
    return sections.replies(server)


async def _members(interaction: Interaction, server: Server) -> Section:
    parts, guild_id = parts_of(interaction), server.guild_id

    async def named(ids: Sequence[int]) -> dict[int, str | None]:
        return dict.fromkeys(ids) | {
            user_id: await names.for_admins(parts.db, user_id, guild_id)
            for user_id in ids[: sections.MEMBERS_LISTED]
        }

    hidden, blocked = await parts.servers.hidden(guild_id), await blocks.ids_in(parts.db, guild_id)
    return sections.members(await named(hidden), await named(blocked))


async def _activity(interaction: Interaction, server: Server) -> Section:
    return sections.activity(await parts_of(interaction).servers.attendance(server.guild_id))


TOPICS = {
    "activity": Topic(_activity),
    "chronicle": Topic(_chronicle, in_set_up=True),
    "begin": Topic(_begin, in_set_up=True),
    "replies": Topic(_replies, in_set_up=True),
    "hold": Topic(_hold),
    "prize": Topic(_prize),
    "members": Topic(_members),
}


def managed_server(interaction: Interaction) -> int:
    """A server can open any command to anyone, and a button outlives its presser's role."""
    guild_id = place.our_server(interaction)
    if guild_id is None or not interaction.permissions.manage_guild:
        raise app_commands.CheckFailure
    return guild_id


async def show_server(interaction: Interaction, key: str = "", *changes: str) -> None:
    """A topic's page, or else the overview. An unfinished set-up stands in for its steps."""
    servers = parts_of(interaction).servers
    server = await servers.settings(managed_server(interaction))
    if place.lacks_bot(interaction):
        await servers.members.note_use(server.guild_id)
    topic = TOPICS.get(key)
    if not server.is_set_up and (topic is None or topic.in_set_up):
        steps = [await step.read(interaction, server) for step in TOPICS.values() if step.in_set_up]
        screen = pages.set_up(steps, changes)
    elif topic:
        screen = pages.topic_page(await topic.read(interaction, server), changes)
    else:
        read = {name: await each.read(interaction, server) for name, each in TOPICS.items()}
        screen = pages.overview(read, changes)
    await show(interaction, screen)
