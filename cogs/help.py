"""/help. It starts no run."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.autocomplete import Picked, choices
from bot.interactions.cog import GameCog, Interaction, handles, show
from bot.routes.places import Help
from bot.screens.help.context import HelpContext
from bot.screens.help.page import TOPICS, help_page
from game.lookup import resolve, slug


class Guide(GameCog):
    @app_commands.command(
        name="help", description="How to play, and every recipe, building and look."
    )
    @app_commands.describe(topic="What to read about. By default, how to play.")
    async def help_command(self, interaction: Interaction, topic: Picked | None = None) -> None:
        await self.read(interaction, Help(topic))

    @help_command.autocomplete("topic")
    async def topics(self, _: Interaction, typed: str) -> list[Choice[str]]:
        return _topics(typed)

    @handles(Help)
    async def read(self, interaction: Interaction, route: Help) -> None:
        typed = route.topic or ""
        is_whole = typed in TOPICS or any(slug(typed) == slug(t.name) for t in TOPICS.values())
        near = [] if is_whole else _topics(typed)
        key = near[0].value if near else resolve(typed, TOPICS)
        commands = {
            command.qualified_name: command.description
            for command in self.bot.tree.walk_commands()
            if isinstance(command, app_commands.Command)
        }
        context = HelpContext(self.bot.content, self.bot.settings.pace, commands)
        await show(interaction, help_page(context, key, route.page))


def _topics(typed: str) -> list[Choice[str]]:
    return choices(typed, ((k, t.name, t.description) for k, t in TOPICS.items()))
