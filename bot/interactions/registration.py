"""Registers the bot's slash commands with Discord, and builds the links that invite it."""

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

# These are for posting in a server's channel. Replies to commands need no permission.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)

log = logging.getLogger(__name__)


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def manage_roles_link(client: discord.Client, guild_id: int) -> str:
    """Return an invite that also asks for Manage Roles, to give season winners their role."""
    needed = PERMISSIONS | discord.Permissions(manage_roles=True)
    guild = discord.Object(guild_id)
    return discord.utils.oauth_url(client.application_id or 0, permissions=needed, guild=guild)


async def sync_commands(tree: CommandTree[Any], db: Database) -> None:
    """Register the commands. Users may install them too, if the developer portal allows it."""
    application = tree.client.application
    if application is None or application.user_integration_config is None:
        tree.allowed_installs.user = tree.allowed_contexts.private_channel = False
        log.info("User Install is off in the portal, so only servers can add Mawbound")
    while True:
        try:
            return await _sync_if_changed(tree, db)
        except discord.RateLimited as limit:  # Exiting would only restart into the same limit.
            await asyncio.sleep(limit.retry_after)


async def _sync_if_changed(tree: CommandTree[Any], db: Database) -> None:
    """Send the commands only if ours, or Discord's copy of them, changed since the last time."""
    if not await uptime.are_commands_synced(db, _digest(tree, await tree.fetch_commands())):
        registered = await tree.sync()
        await db.write(uptime.store_commands_digest(_digest(tree, registered)))
        log.info("Sent %d commands to Discord", len(registered))


def _digest(tree: CommandTree[Any], registered: Sequence[AppCommand]) -> str:
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    theirs = {command.name: command.to_dict() for command in registered}
    return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()
