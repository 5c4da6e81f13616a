"""Builds the pages of /server, where a Discord server's admins change its settings.

Each topic, such as the chronicle (a daily news post) or the Hold (the server's shared fortress),
is a function in `TOPICS` that returns its `Section` of text and buttons.
"""

from collections.abc import Awaitable, Callable, Sequence

from discord import app_commands

from bot.interactions import origin, registration
from bot.interactions.reply import Interaction, show
from bot.interactions.services import services_of
from bot.screens.community import prize as prize_words
from bot.screens.community import server as pages
from bot.screens.community import server_sections as sections
from bot.screens.community.server import Section
from db import bans, names, prizes
from db.servers import Server, hidden_ids


async def _begin_button(interaction: Interaction, _: Server) -> Section:
    return sections.begin_button(has_bot=not origin.lacks_bot(interaction))


async def _chronicle(interaction: Interaction, server: Server) -> Section:
    services = services_of(interaction)
    missing = services.servers.sender.missing_permission(server.guild_id, server.channel_id or 0)
    default_time, has_bot = services.settings.daily_tick, not origin.lacks_bot(interaction)
    return sections.chronicle(server, default_time, missing, has_bot=has_bot)


async def _hold(interaction: Interaction, server: Server) -> Section:
    sender = services_of(interaction).servers.sender
    missing = sender.missing_permission(server.guild_id, server.channel_id or 0)
    return sections.hold_section(server, missing, has_bot=not origin.lacks_bot(interaction))


async def _prize_role(interaction: Interaction, server: Server) -> Section:
    """Show the role for each season's winner, and why the bot cannot move it, if it cannot."""
    services, guild_id = services_of(interaction), server.guild_id
    prize = await prizes.read(services.db, guild_id)
    check_role = services.servers.prizes.check_role
    role = check_role(guild_id, prize.role_id) if prize.role_id else None
    past_winners = await prizes.former_holders(services.db, guild_id)
    ids_to_take_back = sorted({role_id for _, role_id in past_winners})
    must_move = prize.held and prize.held != prize.wanted  # Each is a (user id, role id).
    if must_move and prize.held_role_id and prize.held_role_id not in ids_to_take_back:
        ids_to_take_back.append(prize.held_role_id)
    roles_to_take_back = [check_role(guild_id, role_id) for role_id in ids_to_take_back]
    link = registration.manage_roles_link(interaction.client, guild_id)
    return prize_words.section(prize, role, roles_to_take_back, link)


async def _reply_privacy(_: Interaction, server: Server) -> Section:
    return sections.replies(server)


async def _hidden_and_banned(interaction: Interaction, server: Server) -> Section:
    db, guild_id = services_of(interaction).db, server.guild_id

    async def names_by_id(ids: Sequence[int]) -> dict[int, str | None]:
        """Map every id to None, except the first few, which are listed by name."""
        return dict.fromkeys(ids) | {
            user_id: await names.for_admins(db, user_id, guild_id)
            for user_id in ids[: sections.MAX_MEMBERS_LISTED]
        }

    hidden, banned = await hidden_ids(db, guild_id), await bans.banned_user_ids(db, guild_id)
    return sections.members(await names_by_id(hidden), await names_by_id(banned))


async def _activity(interaction: Interaction, server: Server) -> Section:
    return sections.activity(await services_of(interaction).servers.attendance(server.guild_id))


TOPICS: dict[str, Callable[[Interaction, Server], Awaitable[Section]]] = {
    "activity": _activity,
    "chronicle": _chronicle,
    "begin": _begin_button,
    "replies": _reply_privacy,
    "hold": _hold,
    "prize": _prize_role,
    "members": _hidden_and_banned,
}
# The topics on the first-time set-up page. Together they may have at most four rows of controls.
_SET_UP_TOPICS = "chronicle", "begin", "replies"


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

    Until the first-time set-up is finished, its page replaces the overview and `_SET_UP_TOPICS`.
    """
    servers = services_of(interaction).servers
    server = await servers.settings(require_managed_server(interaction))
    if origin.lacks_bot(interaction):
        # Otherwise a server without the bot user is presumed gone after some weeks, and erased.
        await servers.members.record_use(server.guild_id)
    topic = TOPICS.get(topic_key)
    if not server.is_set_up and (topic is None or topic_key in _SET_UP_TOPICS):
        steps = [await TOPICS[key](interaction, server) for key in _SET_UP_TOPICS]
        screen = pages.set_up_page(steps, changes)
    elif topic:
        screen = pages.topic_page(await topic(interaction, server), changes)
    else:
        by_key = {key: await section(interaction, server) for key, section in TOPICS.items()}
        screen = pages.overview(by_key, changes)
    await show(interaction, screen)
