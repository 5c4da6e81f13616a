"""Keeps each server's prize role on its last season's winner, and on none of the earlier ones."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.sending.failures import UNREACHABLE, Code, code_of
from db import prizes, servers
from db.database import Database
from db.prizes import Hindrance, RoleReport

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
"""All that a prize may carry. A permission that Discord adds later is refused too."""
REST_SECONDS = 0.5
"""Between two servers. Each takes one request, or four when the role changes hands."""
_REASON = "The winner of the last season"

log = logging.getLogger(__name__)


class Prizes:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self._client, self._db = client, db
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    def report(self, guild_id: int, role_id: int) -> RoleReport:
        """Found with no request, so that Discord is never asked for what it would refuse."""
        if (guild := self._client.get_guild(guild_id)) is None or guild.unavailable:
            return RoleReport("", Hindrance.NO_BOT, Hindrance.NO_BOT)
        if (role := guild.get_role(role_id)) is None:
            return RoleReport("", Hindrance.DELETED, Hindrance.DELETED)
        if role.is_default() or role.managed:
            return RoleReport(role.name, Hindrance.AUTOMATIC, Hindrance.AUTOMATIC)
        obstacle = Hindrance.TOO_HIGH if role >= guild.me.top_role else None
        if not guild.me.guild_permissions.manage_roles:
            obstacle = Hindrance.NO_PERMISSION
        excess, channel_id = _excess(role)
        hindrance = Hindrance.POWERFUL if excess else obstacle
        powers = tuple(name for name, is_held in discord.Permissions(excess) if is_held)
        return RoleReport(role.name, hindrance, obstacle, powers, channel_id)

    async def choose(self, guild_id: int, role_id: int | None) -> None:
        await self._db.write(*prizes.set_role(guild_id, role_id))
        await self.settle(guild_id)

    async def settle_all(self, *, paced: bool) -> None:
        for guild_id in await prizes.servers_to_check(self._db):
            await self.settle(guild_id)
            if paced:
                await asyncio.sleep(REST_SECONDS)

    async def settle(self, guild_id: int) -> None:
        """Bring the server's roles into line with its winner. What fails waits for a tick."""
        guild, db = self._client.get_guild(guild_id), self._db
        if guild is None or guild.unavailable:
            return
        async with self._locks[guild_id]:
            prize = await prizes.read(db, guild_id)
            wanted = prize.wanted
            if wanted and self.report(guild_id, wanted[1]).hindrance is Hindrance.POWERFUL:
                wanted = None
            if prize.held and prize.held != wanted:
                await db.write(*prizes.retire_holder(guild_id))
            for held in await prizes.former_holders(db, guild_id):
                if held == wanted:
                    await db.write(
                        prizes.set_held(guild_id, held), prizes.forget_former(guild_id, held)
                    )
                else:
                    with _logged(guild_id):
                        await self._take_back(guild, held)
            if wanted and not self.report(guild_id, wanted[1]).hindrance:
                with _logged(guild_id):
                    await self._give(guild, wanted)

    async def _take_back(self, guild: discord.Guild, held: tuple[int, int]) -> None:
        user_id, role_id = held
        if self.report(guild.id, role_id).obstacle not in (Hindrance.DELETED, Hindrance.AUTOMATIC):
            holder = await _member(guild, user_id)
            if holder and (role := holder.get_role(role_id)):
                if self.report(guild.id, role_id).obstacle:
                    return
                await holder.remove_roles(role)
        await self._db.write(prizes.forget_former(guild.id, held))

    async def _give(self, guild: discord.Guild, wanted: tuple[int, int]) -> None:
        """The holder is stored before the request, which may succeed with no answer."""
        db, (user_id, role_id) = self._db, wanted
        if (winner := await _member(guild, user_id)) is None:
            await db.write(*servers.member_left(user_id, guild.id), prizes.set_held(guild.id, None))
            return
        if not winner.get_role(role_id):
            await db.write(prizes.set_held(guild.id, wanted))
            if self.report(guild.id, role_id).hindrance:  # It was changed during the wait.
                return
            await winner.add_roles(discord.Object(role_id), reason=_REASON)
        await db.write(prizes.set_held(guild.id, wanted, is_given=True))


def _excess(role: discord.Role) -> tuple[int, int | None]:
    """The permission bits that unfit a role for a prize, and the channel if one grants them.

    A channel may allow the role only what is harmless, and what everyone has there anyway.
    Otherwise a role with no permissions of its own could still open the moderators' channel.
    """
    if excess := role.permissions.value & ~HARMLESS.value:
        return excess, None
    for channel in role.guild.channels:
        if allowed := channel.overwrites_for(role).pair()[0].value:
            common = channel.permissions_for(role.guild.default_role).value & HARMLESS.value
            if excess := allowed & ~common:
                return excess, channel.id
    return 0, None


@contextmanager
def _logged(guild_id: int) -> Iterator[None]:
    """A refusal for one holder stops nothing that is due to another."""
    try:
        yield
    except UNREACHABLE as error:
        log.warning("The winner's role in server %d was not moved: %s", guild_id, error)


async def _member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if code_of(error) != Code.UNKNOWN_MEMBER:
            raise
        return None
