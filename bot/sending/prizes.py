"""Moves each server's prize role to its last season's winner. What fails waits for a tick."""

import asyncio
import logging

import discord

from bot.sending.failures import UNREACHABLE, Code, code_of
from db import prizes, servers
from db.database import Database
from db.prizes import Hindrance

REST_SECONDS = 1.0
"""Between two servers, each of which takes up to four requests."""
_REASON = "The winner of the last season"

log = logging.getLogger(__name__)


class Prizes:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self._client, self._db = client, db
        self._lock = asyncio.Lock()

    def hindrance(self, guild_id: int, role_id: int) -> Hindrance | None:
        """Found with no request, so that Discord is never asked for what it would refuse."""
        if (guild := self._client.get_guild(guild_id)) is None or guild.unavailable:
            return Hindrance.NO_BOT
        if (role := guild.get_role(role_id)) is None:
            return Hindrance.DELETED
        if role.is_default() or role.managed:
            return Hindrance.AUTOMATIC
        if role.permissions & discord.Permissions.elevated():
            return Hindrance.POWERFUL
        if not guild.me.guild_permissions.manage_roles:
            return Hindrance.NO_PERMISSION
        return Hindrance.TOO_HIGH if role >= guild.me.top_role else None

    async def choose(self, guild_id: int, role_id: int | None) -> None:
        await self._db.write(*prizes.set_role(guild_id, role_id))
        await self.settle(guild_id)

    async def settle_all(self, *, paced: bool) -> None:
        for guild_id in await prizes.unsettled(self._db):
            if await self.settle(guild_id) and paced:
                await asyncio.sleep(REST_SECONDS)

    async def settle(self, guild_id: int) -> bool:
        """Whether Discord may have been asked."""
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable or not guild.me.guild_permissions.manage_roles:
            return False
        async with self._lock:
            try:
                await self._settle(guild)
            except UNREACHABLE as error:
                log.warning("The winner's role in server %d was not moved: %s", guild_id, error)
        return True

    async def _settle(self, guild: discord.Guild) -> None:
        db, prize = self._db, await prizes.read(self._db, guild.id)
        if prize.is_settled:
            return
        if prize.held and prize.held != prize.wanted:
            hindrance = self.hindrance(guild.id, prize.held[1])
            if hindrance is Hindrance.TOO_HIGH and prize.held[1] == prize.role_id:
                return
            if hindrance in (None, Hindrance.POWERFUL) and (
                holder := await _member(guild, prize.held[0])
            ):
                await holder.remove_roles(discord.Object(prize.held[1]))
            await db.write(prizes.set_held(guild.id, None))
        if prize.wanted and not self.hindrance(guild.id, prize.wanted[1]):
            if (winner := await _member(guild, prize.wanted[0])) is None:
                await db.write(*servers.member_left(prize.wanted[0], guild.id))
                return
            await db.write(prizes.set_held(guild.id, prize.wanted))
            await winner.add_roles(discord.Object(prize.wanted[1]), reason=_REASON)
            await db.write(prizes.set_held(guild.id, prize.wanted, is_given=True))


async def _member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if code_of(error) != Code.UNKNOWN_MEMBER:
            raise
        return None
