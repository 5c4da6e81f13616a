"""/build."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.autocomplete import Picked, choices, game_of
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.machines import FillTank, OpenBuilding, PutUp, SwitchMachine
from bot.routes.places import Machines
from bot.screens.work import machines as screens
from game.lookup import resolve
from game.systems.works import building


class Building(GameCog):
    @app_commands.command(description="Put up a building, or tend the machines that stand.")
    @app_commands.describe(machine="What to build. Leave it out to see tanks, crews and prices.")
    async def build(self, interaction: Interaction, machine: Picked | None = None) -> None:
        if machine:
            await self.put_up(interaction, PutUp(machine))
        else:
            await self.yard(interaction, Machines())

    @build.autocomplete("machine")
    async def buildings(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        game = await game_of(interaction)
        return choices(typed, screens.suggestions(game))

    @handles(Machines)
    async def yard(self, interaction: Interaction, route: Machines) -> None:
        await show(interaction, screens.yard(await visits.look(interaction), route.page))

    @handles(OpenBuilding)
    async def open(self, interaction: Interaction, route: OpenBuilding) -> None:
        key = resolve(route.building, self.bot.content.buildings)
        await show(interaction, screens.building_page(await visits.look(interaction), key))

    @handles(PutUp)
    async def put_up(self, interaction: Interaction, route: PutUp) -> None:
        key = resolve(route.building, self.bot.content.buildings)
        await confirm(
            interaction,
            route,
            lambda game: building.build(game, key),
            done=screens.built,
            present=lambda turn, lead: screens.building_page(turn, key, lead),
        )

    @handles(FillTank)
    async def refill(self, interaction: Interaction, route: FillTank) -> None:
        await confirm(
            interaction,
            route,
            lambda game: building.refill(game, route.building),
            done=screens.refilled,
            present=lambda turn, lead: screens.yard(turn, lead=lead),
        )

    @handles(SwitchMachine)
    async def switch(self, interaction: Interaction, route: SwitchMachine) -> None:
        turn = await visits.take(
            interaction, lambda game: building.switch(game, route.building, on=route.on)
        )
        await show(interaction, screens.switched(turn))
