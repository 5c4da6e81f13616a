"""/journal, and the ledger."""

from discord import app_commands

from bot.interactions import place
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes.places import Journal, Ledger
from bot.routes.profile import Notices
from bot.screens.home.journal import notice_list, story
from bot.screens.home.ledger import ledger
from db import bells, notices


class Story(GameCog):
    @app_commands.command(description="Read this digger's story, and every notice.")
    async def journal(self, interaction: Interaction) -> None:
        await self.read(interaction, Journal())

    @handles(Journal)
    @handles(Notices)
    async def read(self, interaction: Interaction, route: Journal | Notices) -> None:
        turn = await visits.look(interaction)
        kept = await notices.of_player(self.bot.db, turn.user_id)
        if isinstance(route, Notices):
            await show(interaction, notice_list(turn, kept, route.page))
            return
        here = place.our_server(interaction)
        rung = await bells.of_player(self.bot.db, turn.user_id, here) if turn.bell else []
        await show(interaction, story(turn, kept, route.page, rung))

    @handles(Ledger)
    async def open_ledger(self, interaction: Interaction, _: Ledger) -> None:
        await show(interaction, ledger(await visits.look(interaction)))
