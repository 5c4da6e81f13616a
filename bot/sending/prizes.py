"""Moves a server's prize role to the winner of its last season (a month's competition).

Only users to whom the bot gave the role ever lose it.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.sending.failures import REQUEST_ERRORS, Code, code_of
from db import prizes, servers
from db.database import Database
from db.prizes import RoleProblem, RoleReport

# A role with any other permission, even one that Discord adds later, is refused as a prize.
HARMLESS = discord.Permissions(
    view_channel=True,
    read_message_history=True,
    send_messages=True,
    send_messages_in_threads=True,
    add_reactions=True,
    embed_links=True,
    attach_files=True,
    use_external_emojis=True,
    use_external_stickers=True,
    use_application_commands=True,
    change_nickname=True,
    connect=True,
    speak=True,
    use_voice_activation=True,
)
SECONDS_BETWEEN_SERVERS = 0.5  # Each takes one request, or four if the role moves.
_AUDIT_LOG_REASON = "The winner of the last season"

Grant = tuple[int, int]  # A user id and a role id.

log = logging.getLogger(__name__)


class Prizes:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self._client, self._db = client, db
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    def check_role(self, guild_id: int, role_id: int) -> RoleReport:
        """Report why the bot cannot give or remove a role, if it cannot. Makes no request."""
        if (guild := self._client.get_guild(guild_id)) is None or guild.unavailable:
            return RoleReport("", RoleProblem.NO_BOT, RoleProblem.NO_BOT)
        if (role := guild.get_role(role_id)) is None:
            return RoleReport("", RoleProblem.DELETED, RoleProblem.DELETED)
        if role.is_default() or role.managed:
            return RoleReport(role.name, RoleProblem.AUTOMATIC, RoleProblem.AUTOMATIC)
        removal_problem = RoleProblem.TOO_HIGH if role >= guild.me.top_role else None
        if not guild.me.guild_permissions.manage_roles:
            removal_problem = RoleProblem.NO_PERMISSION
        unsafe, channel_id = _unsafe_permissions(role)
        give_problem = RoleProblem.POWERFUL if unsafe else removal_problem
        unsafe_names = tuple(name for name, is_set in discord.Permissions(unsafe) if is_set)
        return RoleReport(role.name, give_problem, removal_problem, unsafe_names, channel_id)

    async def set_role(self, guild_id: int, role_id: int | None) -> None:
        await self._db.write(*prizes.set_role(guild_id, role_id))
        await self.sync_role(guild_id)

    async def sync_all(self, *, paced: bool) -> None:
        for guild_id in await prizes.servers_to_check(self._db):
            await self.sync_role(guild_id)
            if paced:
                await asyncio.sleep(SECONDS_BETWEEN_SERVERS)

    async def sync_role(self, guild_id: int) -> None:
        """Move a server's role to its winner. A failure is retried by the next daily job."""
        guild, db = self._client.get_guild(guild_id), self._db
        if guild is None or guild.unavailable:
            return
        async with self._locks[guild_id]:
            prize = await prizes.read(db, guild_id)
            wanted = prize.wanted  # The `Grant` that should exist. `held` is the one that does.
            role_id = prize.role_id or 0
            if wanted and self.check_role(guild_id, role_id).give_problem is RoleProblem.POWERFUL:
                wanted = None
            if prize.held and prize.held != wanted:
                await db.write(*prizes.retire_holder(guild_id))
            for held in await prizes.former_holders(db, guild_id):
                if held == wanted:  # They have won again, so they keep it.
                    no_longer_former = prizes.forget_former(guild_id, held)
                    await db.write(prizes.set_held(guild_id, held), no_longer_former)
                else:
                    with _log_failure(guild_id):
                        await self._take_back(guild, held)
            if wanted and not self.check_role(guild_id, role_id).give_problem:
                with _log_failure(guild_id):
                    await self._give(guild, wanted)

    async def _take_back(self, guild: discord.Guild, held: Grant) -> None:
        """Take the role from a past winner, and drop their record, unless the bot may not."""
        user_id, role_id = held
        problem = self.check_role(guild.id, role_id).removal_problem
        if problem not in (RoleProblem.DELETED, RoleProblem.AUTOMATIC):
            holder = await _fetch_member(guild, user_id)
            if holder and (role := holder.get_role(role_id)):
                if self.check_role(guild.id, role_id).removal_problem:
                    return
                await holder.remove_roles(role)
        await self._db.write(prizes.forget_former(guild.id, held))

    async def _give(self, guild: discord.Guild, wanted: Grant) -> None:
        """Give the role. Store its holder first, since Discord may give it and fail to reply."""
        db, (user_id, role_id) = self._db, wanted
        if (winner := await _fetch_member(guild, user_id)) is None:  # They have left the server.
            await db.write(
                *servers.remove_member(user_id, guild.id), prizes.set_held(guild.id, None)
            )
            return
        if not winner.get_role(role_id):
            await db.write(prizes.set_held(guild.id, wanted))
            if self.check_role(guild.id, role_id).give_problem:  # It may have just changed.
                return
            await winner.add_roles(discord.Object(role_id), reason=_AUDIT_LOG_REASON)
        await db.write(prizes.set_held(guild.id, wanted, is_given=True))


def _unsafe_permissions(role: discord.Role) -> tuple[int, int | None]:
    """Return a role's unsafe permission bits, and the id of the channel if one grants them.

    A channel may allow the role only harmless permissions that everyone has there. Otherwise a
    role with no permissions of its own could still open the moderators' channel.
    """
    if unsafe := role.permissions.value & ~HARMLESS.value:
        return unsafe, None
    for channel in role.guild.channels:
        if allowed := channel.overwrites_for(role).pair()[0].value:
            common = channel.permissions_for(role.guild.default_role).value & HARMLESS.value
            if unsafe := allowed & ~common:
                return unsafe, channel.id
    return 0, None


@contextmanager
def _log_failure(guild_id: int) -> Iterator[None]:
    """Log and swallow a failed request, so that the other role changes still happen."""
    try:
        yield
    except REQUEST_ERRORS as error:
        log.warning("The winner's role in server %d was not moved: %s", guild_id, error)


async def _fetch_member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if code_of(error) != Code.UNKNOWN_MEMBER:
            raise
        return None
