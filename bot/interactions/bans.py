"""Refuses the commands and buttons of a user whom the bot's host or a server's admins have banned.

A banned user can still export or erase their data, change their settings, and manage a server.
"""

from typing import Any

from bot.interactions import origin
from bot.interactions.reply import Interaction
from bot.interactions.services import services_of
from bot.routes import codec
from bot.routes.community import ServerAdminRoute
from bot.routes.navigation import NoDms, Settings
from bot.routes.player import (
    ChooseDms,
    Export,
    Forget,
    Keep,
    SetBell,
    SetLead,
    SetNamed,
    SetPrivate,
)
from bot.screens.kit.screen import Screen
from bot.screens.problems import bot_errors
from db.boards import EVERYWHERE

_ALLOWED_COMMANDS = "data", "settings", "server"
_SETTINGS_ROUTES = Settings, NoDms, ChooseDms, SetBell, SetLead, SetNamed, SetPrivate
_ALLOWED_ROUTES = Export, Forget, Keep, ServerAdminRoute, *_SETTINGS_ROUTES


def scope(interaction: Interaction) -> int | None:
    """Return `EVERYWHERE` or this server's id if the user is banned here, otherwise None."""
    bans = services_of(interaction).servers.bans
    return bans.scope_of(interaction.user.id, origin.installed_guild_id(interaction))


def refusal_screen(interaction: Interaction) -> Screen | None:
    """Return the message that refuses a banned user, or None if the interaction may go ahead."""
    banned_in = scope(interaction)
    if banned_in is None or _is_allowed_when_banned(interaction):
        return None
    return bot_errors.banned(everywhere=banned_in == EVERYWHERE)


def _is_allowed_when_banned(interaction: Interaction) -> bool:
    data: Any = interaction.data
    if "custom_id" not in data:
        return data["name"] in _ALLOWED_COMMANDS
    _, text = codec.split(data["custom_id"])
    try:
        route = services_of(interaction).router.decode_route(text, data.get("values"))
    except codec.OutOfRange:
        return False
    return isinstance(route, _ALLOWED_ROUTES)
