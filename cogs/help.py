"""/help: the in-game manual. It does not start a run."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.cog import GameCog, Interaction, handles, show
from bot.interactions.options import Autocompleted, matching_choices
from bot.routes.navigation import Help
from bot.screens.help.context import HelpContext
from bot.screens.help.page import TOPICS, help_page
from game.lookup import resolve, slug


class HelpCog(GameCog):
    @app_commands.command(
        name="help", description="How to play, and every recipe, building and look."
    )
    @app_commands.describe(topic="What to read about. By default, how to play.")
    async def help_command(
        self, interaction: Interaction, topic: Autocompleted | None = None
    ) -> None:
        await self.show_topic(interaction, Help(topic))

    @help_command.autocomplete("topic")
    async def complete_topic(self, _: Interaction, typed: str) -> list[Choice[str]]:
        return _matching_topics(typed)

    @handles(Help)
    async def show_topic(self, interaction: Interaction, route: Help) -> None:
        """Open the topic with that exact name, or else the first that contains the typed text."""
        typed = route.topic or ""
        is_exact = typed in TOPICS or any(slug(typed) == slug(t.name) for t in TOPICS.values())
        partial_matches = [] if is_exact else _matching_topics(typed)
        key = partial_matches[0].value if partial_matches else resolve(typed, TOPICS)
        commands = {
            command.qualified_name: command.description
            for command in self.services.tree.walk_commands()
            if isinstance(command, app_commands.Command)
        }
        context = HelpContext(self.services.content, self.services.settings.pace, commands)
        await show(interaction, help_page(context, key, route.page))


def _matching_topics(typed: str) -> list[Choice[str]]:
    return matching_choices(typed, ((k, t.name, t.description) for k, t in TOPICS.items()))
