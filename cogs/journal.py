"""/journal, and the ledger."""

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes.places import Journal, Ledger
from bot.routes.profile import Notices
from bot.screens.home.journal import notice_list, story
from bot.screens.home.ledger import ledger
from db import notices


class Story(GameCog):
    @app_commands.command(description="Read this digger's story, and every notice.")
    async def journal(self, interaction: Interaction) -> None:
        await self.read(interaction, Journal())

    @handles(Journal)
    @handles(Notices)
    async def read(self, interaction: Interaction, route: Journal | Notices) -> None:
        turn = await visits.look(interaction)
        kept = await notices.of_player(self.bot.db, turn.user_id)
        screen = story if isinstance(route, Journal) else notice_list
        await show(interaction, screen(turn, kept, route.page))

    @handles(Ledger)
    async def open_ledger(self, interaction: Interaction, _: Ledger) -> None:
        await show(interaction, ledger(await visits.look(interaction)))
