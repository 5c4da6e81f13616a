"""/omen."""

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.omens import MakeOffering
from bot.routes.places import OmenPage
from bot.screens.home.omen import offered, omen_page
from game.systems.omens import trials


class Omen(GameCog):
    @app_commands.command(description="The Maw's next mood, its answers and its trial.")
    async def omen(self, interaction: Interaction) -> None:
        await self.page(interaction, OmenPage())

    @handles(OmenPage)
    async def page(self, interaction: Interaction, _: OmenPage) -> None:
        await show(interaction, omen_page(await visits.look(interaction)))

    @handles(MakeOffering)
    async def make_offering(self, interaction: Interaction, route: MakeOffering) -> None:
        await confirm(
            interaction,
            route,
            lambda game: trials.offer(game, route.omen),
            done=offered,
            present=omen_page,
        )
