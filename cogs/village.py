"""/village."""

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.places import VillageHall
from bot.routes.village import AnswerTale, HearTale, Trade
from bot.screens.home import tale
from bot.screens.home import village as screens
from bot.screens.home.panel import panel
from game.systems.people import scout, tales


class Village(GameCog):
    @app_commands.command(description="Hear the elders, answer a tale, or trade with the scout.")
    async def village(self, interaction: Interaction) -> None:
        await self.hall(interaction, VillageHall())

    @handles(VillageHall)
    async def hall(self, interaction: Interaction, _: VillageHall) -> None:
        await show(interaction, screens.hall(await visits.look(interaction)))

    @handles(HearTale)
    async def hear(self, interaction: Interaction, _: HearTale) -> None:
        await show(interaction, screens.hearing(await visits.look(interaction)))

    @handles(AnswerTale)
    async def answer(self, interaction: Interaction, route: AnswerTale) -> None:
        await confirm(
            interaction,
            route,
            lambda game: tales.answer(game, route.answer),
            done=lambda turn: panel(turn, tale.answered(turn)),
            present=screens.hearing,
        )

    @handles(Trade)
    async def trade(self, interaction: Interaction, route: Trade) -> None:
        await confirm(
            interaction,
            route,
            lambda game: scout.trade(game, route.visit, route.lot),
            done=lambda turn: screens.dealt(turn, "The scout spat, and shook on it."),
            present=screens.hall,
        )
