"""The bot's long-lived objects, bundled for the cogs and attached to each interaction."""

from dataclasses import dataclass
from typing import Any

from discord.app_commands import CommandTree

from bot.interactions.reply import Interaction
from bot.interactions.router import Router
from bot.servers import Servers
from bot.settings import Settings
from bot.turns.bell_answers import BellAnswers
from bot.turns.holds import Holds
from bot.turns.turns import Turns
from db.database import Database
from game.content import Content


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings  # The host's configuration.
    content: Content  # The game's data tables.
    db: Database
    turns: Turns  # Runs locked transactions on players' saved games.
    holds: Holds  # Reads the Hold, the fortress that each Discord server defends.
    bells: BellAnswers  # Reads and answers bells, the calls for help of players close to death.
    servers: Servers  # Each Discord server's settings, members and bans.
    router: Router  # Finds the handler of a button press.
    tree: CommandTree[Any]


def services_of(interaction: Interaction) -> Services:
    services: Services = interaction.extras["services"]
    return services
