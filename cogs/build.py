"""/build: construct buildings, and refill or switch the machines among them."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.options import Autocompleted, matching_choices, peek_game
from bot.routes.navigation import Machines
from bot.routes.work import FillTank, OpenBuilding, PutUp, SwitchMachine
from bot.screens.work import machines as screens
from game.lookup import resolve
from game.systems.works import building


class BuildCog(GameCog):
    @app_commands.command(description="Put up a building, or tend the machines that stand.")
    @app_commands.describe(machine="What to build. Leave it out to see tanks, crews and prices.")
    async def build(self, interaction: Interaction, machine: Autocompleted | None = None) -> None:
        if machine:
            await self.construct(interaction, PutUp(machine))
        else:
            await self.show_machines(interaction, Machines())

    @build.autocomplete("machine")
    async def complete_machine(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return matching_choices(typed, screens.building_choices(await peek_game(interaction)))

    @handles(Machines)
    async def show_machines(self, interaction: Interaction, route: Machines) -> None:
        await show(interaction, screens.building_list(await visits.look(interaction), route.page))

    @handles(OpenBuilding)
    async def show_building(self, interaction: Interaction, route: OpenBuilding) -> None:
        key = resolve(route.building, self.services.content.buildings)
        await show(interaction, screens.building_page(await visits.look(interaction), key))

    @handles(PutUp)
    async def construct(self, interaction: Interaction, route: PutUp) -> None:
        key = resolve(route.building, self.services.content.buildings)
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: building.build(game, key),
            on_done=screens.after_build,
            on_stale=lambda turn, message: screens.building_page(turn, key, message),
        )

    @handles(FillTank)
    async def refill(self, interaction: Interaction, route: FillTank) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: building.refill(game, route.building),
            on_done=screens.after_refill,
            on_stale=lambda turn, message: screens.building_list(turn, message=message),
        )

    @handles(SwitchMachine)
    async def switch(self, interaction: Interaction, route: SwitchMachine) -> None:
        turn = await visits.act(
            interaction, lambda game: building.switch(game, route.building, on=route.on)
        )
        await show(interaction, screens.after_switch(turn))
