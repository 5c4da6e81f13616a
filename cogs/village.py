"""/village."""

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.places import VillageHall
from bot.routes.village import AnswerRequest, Trade
from bot.screens.home import village as screens
from game.systems.people import council, scout


class Village(GameCog):
    @app_commands.command(description="Hear the elders, answer a request, or trade with the scout.")
    async def village(self, interaction: Interaction) -> None:
        await self.hall(interaction, VillageHall())

    @handles(VillageHall)
    async def hall(self, interaction: Interaction, _: VillageHall) -> None:
        await show(interaction, screens.hall(await visits.look(interaction)))

    @handles(AnswerRequest)
    async def answer(self, interaction: Interaction, route: AnswerRequest) -> None:
        await confirm(
            interaction,
            route,
            lambda game: council.answer_request(
                game, game.save.council.request, fulfil=route.fulfil
            ),
            done=lambda turn: screens.dealt(turn, turn.result.text),
            present=screens.hall,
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
