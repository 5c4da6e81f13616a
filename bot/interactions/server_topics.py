"""Builds the pages of /server, where a Discord server's admins change its settings.

Each topic, such as the chronicle (a daily news post) or the Hold (the server's shared fortress),
is a function in `TOPICS` that returns its `Section` of text and buttons. The handler of such a
button calls `require_managed_server`, makes the change, and replies with `show_server_page`.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from discord import app_commands

from bot.interactions import origin, registration
from bot.interactions.reply import Interaction, show
from bot.interactions.services import services_of
from bot.screens.community import prize as prize_words
from bot.screens.community import server as pages
from bot.screens.community import server_sections as sections
from bot.screens.community.server import Section
from bot.screens.hold.settings import hold_section
from bot.sending import sender
from db import bans, names, prizes
from db.servers import Server


@dataclass(frozen=True, slots=True)
class Topic:
    section: Callable[[Interaction, Server], Awaitable[Section]]
    # Whether the first-time set-up page includes it. That page fits four rows of controls in all.
    in_set_up: bool = False


async def _begin_button(interaction: Interaction, _: Server) -> Section:
    return sections.begin_button(has_bot=not origin.lacks_bot(interaction))


async def _chronicle(interaction: Interaction, server: Server) -> Section:
    daily_tick = services_of(interaction).settings.daily_tick
    missing_right = sender.missing_permission(
        interaction.client, server.guild_id, server.channel_id or 0
    )
    has_bot = not origin.lacks_bot(interaction)
    return sections.chronicle(server, daily_tick, missing_right, has_bot=has_bot)


async def _hold(interaction: Interaction, server: Server) -> Section:
    missing_right = sender.missing_permission(
        interaction.client, server.guild_id, server.channel_id or 0
    )
    return hold_section(server, missing_right, has_bot=not origin.lacks_bot(interaction))


async def _prize_role(interaction: Interaction, server: Server) -> Section:
    services, guild_id = services_of(interaction), server.guild_id
    prize = await prizes.read(services.db, guild_id)
    check_role = services.servers.prizes.report
    role = check_role(guild_id, prize.role_id) if prize.role_id else None
    # The old roles are those that must still be taken back from past winners.
    past_winners = await prizes.former_holders(services.db, guild_id)
    old_role_ids = sorted({role_id for _, role_id in past_winners})
    if prize.held and prize.held != prize.wanted and prize.held[1] not in old_role_ids:
        old_role_ids.append(prize.held[1])
    old_roles = [check_role(guild_id, role_id) for role_id in old_role_ids]
    link = registration.manage_roles_link(interaction.client, guild_id)
    return prize_words.section(prize, role, old_roles, link)


async def _reply_privacy(_: Interaction, server: Server) -> Section:
    return sections.replies(server)


async def _hidden_and_banned(interaction: Interaction, server: Server) -> Section:
    services, guild_id = services_of(interaction), server.guild_id

    async def names_by_id(ids: Sequence[int]) -> dict[int, str | None]:
        return dict.fromkeys(ids) | {
            user_id: await names.for_admins(services.db, user_id, guild_id)
            for user_id in ids[: sections.MAX_MEMBERS_LISTED]
        }

    hidden = await services.servers.hidden(guild_id)
    banned = await bans.banned_user_ids(services.db, guild_id)
    return sections.members(await names_by_id(hidden), await names_by_id(banned))


async def _activity(interaction: Interaction, server: Server) -> Section:
    return sections.activity(await services_of(interaction).servers.attendance(server.guild_id))


TOPICS = {
    "activity": Topic(_activity),
    "chronicle": Topic(_chronicle, in_set_up=True),
    "begin": Topic(_begin_button, in_set_up=True),
    "replies": Topic(_reply_privacy, in_set_up=True),
    "hold": Topic(_hold),
    "prize": Topic(_prize_role),
    "members": Topic(_hidden_and_banned),
}


def require_managed_server(interaction: Interaction) -> int:
    """Return the server's id, or raise unless the user has the Manage Server permission there.

    Discord's own check is not enough: a server can open any command to anyone, and an old button
    still works after its user has lost the permission.
    """
    guild_id = origin.installed_guild_id(interaction)
    if guild_id is None or not interaction.permissions.manage_guild:
        raise app_commands.CheckFailure
    return guild_id


async def show_server_page(interaction: Interaction, topic_key: str = "", *changes: str) -> None:
    """Reply with a topic's page or the overview, under `changes`, the lines that say what changed.

    Until the first-time set-up is finished, its page replaces the overview and its own topics.
    """
    servers = services_of(interaction).servers
    server = await servers.settings(require_managed_server(interaction))
    if origin.lacks_bot(interaction):
        await servers.members.record_use(server.guild_id)
    topic = TOPICS.get(topic_key)
    if not server.is_set_up and (topic is None or topic.in_set_up):
        steps = [step for step in TOPICS.values() if step.in_set_up]
        screen = pages.set_up_page(
            [await step.section(interaction, server) for step in steps], changes
        )
    elif topic:
        screen = pages.topic_page(await topic.section(interaction, server), changes)
    else:
        by_key = {key: await each.section(interaction, server) for key, each in TOPICS.items()}
        screen = pages.overview(by_key, changes)
    await show(interaction, screen)
