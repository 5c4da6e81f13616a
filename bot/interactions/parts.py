"""What the client hands to each cog, and to each interaction."""

from dataclasses import dataclass
from typing import Any

from discord.app_commands import CommandTree

from bot.interactions.reply import Interaction
from bot.interactions.router import Router
from bot.servers import Servers
from bot.settings import Settings
from bot.turns.belfry import Belfry
from bot.turns.holds import Holds
from bot.turns.turns import Turns
from db.database import Database
from game.content import Content


@dataclass(frozen=True, slots=True)
class Parts:
    """All of the bot that a cog may use."""

    settings: Settings
    content: Content
    db: Database
    turns: Turns
    holds: Holds
    belfry: Belfry
    servers: Servers
    router: Router
    tree: CommandTree[Any]


def hand_over(interaction: Interaction, parts: Parts) -> None:
    interaction.extras["parts"] = parts


def parts_of(interaction: Interaction) -> Parts:
    parts: Parts = interaction.extras["parts"]
    return parts
