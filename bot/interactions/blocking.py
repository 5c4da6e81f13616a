"""What is left to a blocked player: their data, their DMs, and a server that they manage."""

from typing import Any

from bot.interactions import place
from bot.interactions.parts import parts_of
from bot.interactions.reply import Interaction
from bot.routes import codec
from bot.routes.data import Export, Forget, Keep
from bot.routes.places import NoDms, Settings
from bot.routes.profile import ChooseDms, SetLead, SetNamed, SetPrivate
from bot.routes.server import Managing
from bot.screens.kit.screen import Screen
from bot.screens.problems import trouble
from db.boards import EVERYWHERE

_COMMANDS = "data", "settings", "server"
_ROUTES = Export, Forget, Keep, NoDms, Settings, ChooseDms, SetLead, SetNamed, SetPrivate, Managing


def scope(interaction: Interaction) -> int | None:
    """Of the block that holds for this user here, if one does."""
    blocks = parts_of(interaction).servers.blocks
    return blocks.scope_of(interaction.user.id, place.our_server(interaction))


def refusal(interaction: Interaction) -> Screen | None:
    barred_in = scope(interaction)
    if barred_in is None or _is_left_to_them(interaction):
        return None
    return trouble.blocked(everywhere=barred_in == EVERYWHERE)


def _is_left_to_them(interaction: Interaction) -> bool:
    data: Any = interaction.data
    if "custom_id" not in data:
        return data["name"] in _COMMANDS
    try:
        _, text = codec.split(data["custom_id"])
        return isinstance(parts_of(interaction).router.read(text, data.get("values")), _ROUTES)
    except codec.OutOfRange:
        return False
