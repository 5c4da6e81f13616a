"""/relics."""

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes import places
from bot.routes.relics import KeepRelic, OpenRoom, ReadPage, SeeOffer
from bot.screens.home import relics as screens
from bot.screens.home.panel import panel
from game.systems.mine import rooms


class Relics(GameCog):
    @app_commands.command(description="The sealed rooms, their pages and the line's relics.")
    async def relics(self, interaction: Interaction) -> None:
        await self.overview(interaction, places.Relics())

    @handles(places.Relics)
    async def overview(self, interaction: Interaction, _: places.Relics) -> None:
        await show(interaction, screens.overview(await visits.look(interaction)))

    @handles(OpenRoom)
    async def open_room(self, interaction: Interaction, route: OpenRoom) -> None:
        turn = await visits.take(interaction, lambda game: rooms.open_room(game, route.room))
        await show(interaction, screens.page(turn, route.room))

    @handles(ReadPage)
    async def read_page(self, interaction: Interaction, route: ReadPage) -> None:
        await show(interaction, screens.page(await visits.look(interaction), route.room))

    @handles(SeeOffer)
    async def see_offer(self, interaction: Interaction, route: SeeOffer) -> None:
        await show(interaction, screens.offer(await visits.look(interaction), route.room))

    @handles(KeepRelic)
    async def keep(self, interaction: Interaction, route: KeepRelic) -> None:
        await confirm(
            interaction,
            route,
            lambda game: rooms.keep(game, route.relic),
            done=lambda turn: panel(turn, screens.kept(turn)),
            present=screens.overview,
        )
