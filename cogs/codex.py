"""/codex."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes.ending import CodexPage, Reread
from bot.screens.player import codex as screens


class Codex(GameCog):
    @app_commands.command(description="What your lines have found, and how much is left.")
    @app_commands.describe(chapter="Leave it out for the contents.")
    @app_commands.choices(chapter=[Choice(name=key.title(), value=key) for key in screens.CHAPTERS])
    async def codex(self, interaction: Interaction, chapter: str = "") -> None:
        await self.page(interaction, CodexPage(chapter))

    @handles(CodexPage)
    async def page(self, interaction: Interaction, route: CodexPage) -> None:
        await show(interaction, screens.page(await visits.look(interaction), route.chapter))

    @handles(Reread)
    async def reread(self, interaction: Interaction, route: Reread) -> None:
        await show(interaction, screens.reread(await visits.look(interaction), route.ending))
