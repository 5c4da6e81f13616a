"""Making the bot known to Discord: its slash commands, and the link that invites it."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord.app_commands import AppCommand, CommandTree

from db import uptime
from db.database import Database

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)
"""For the posts in the chronicle's channel. Answers to commands need no permission."""

log = logging.getLogger(__name__)


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def prize_link(client: discord.Client, guild_id: int) -> str:
    """Shown only to an admin who has named a role for a season's winner."""
    asked = PERMISSIONS | discord.Permissions(manage_roles=True)
    here = discord.Object(guild_id)
    return discord.utils.oauth_url(client.application_id or 0, permissions=asked, guild=here)


async def sync_commands(tree: CommandTree[Any], db: Database) -> None:
    """Offer the commands to users' own installs too, unless the host has turned those off."""
    application = tree.client.application
    if application is None or application.user_integration_config is None:
        tree.allowed_installs.user = tree.allowed_contexts.private_channel = False
        log.info("User Install is off in the portal, so only servers can add Mawbound")
    while True:
        try:
            return await _sync(tree, db)
        except discord.RateLimited as limit:  # To exit would bring a restart, and the same limit.
            await asyncio.sleep(limit.retry_after)


async def _sync(tree: CommandTree[Any], db: Database) -> None:
    """Send the commands only if ours, or Discord's copy of them, changed since the last time."""
    if not await uptime.is_synced(db, _digest(tree, await tree.fetch_commands())):
        listed = await tree.sync()
        await db.write(uptime.synced(_digest(tree, listed)))
        log.info("Sent %d commands to Discord", len(listed))


def _digest(tree: CommandTree[Any], listed: Sequence[AppCommand]) -> str:
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    theirs = {command.name: command.to_dict() for command in listed}
    return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()
