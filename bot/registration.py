"""Making the bot known to Discord: its slash commands, and the link that invites it."""

import hashlib
import json
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

import discord
from discord.app_commands import AppCommand

from db import uptime

if TYPE_CHECKING:
    from bot.client import Mawbound

PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
"""For the chronicle alone. Answers to commands need no permission."""

log = logging.getLogger(__name__)


def invite_link(bot: "Mawbound") -> str:
    return discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)


async def sync_commands(bot: "Mawbound") -> None:
    """Send the commands only if ours, or Discord's copy of them, changed since the last time."""
    if not await uptime.is_synced(bot.db, _digest(bot, await bot.tree.fetch_commands())):
        listed = await bot.tree.sync()
        await bot.db.write(uptime.synced(_digest(bot, listed)))
        log.info("Sent %d commands to Discord", len(listed))


def _digest(bot: "Mawbound", listed: Sequence[AppCommand]) -> str:
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    theirs = {command.name: command.to_dict() for command in listed}
    return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()
