"""/wall: build the wall that holds off the Maw, the monster that besieges the village.

Standing orders say which materials villagers build with, and how much of each they keep in reserve.
"""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.options import Autocompleted, matching_choices, peek_game
from bot.routes.navigation import WallSite
from bot.routes.work import OrderMaterials, OrderReserve, RaiseWall
from bot.screens.home.panel import CHOICE_EXPIRED
from bot.screens.kit import results
from bot.screens.work.wall import side_choices, wall_materials, wall_page
from game.systems.siege import walls


class WallCog(GameCog):
    @app_commands.command(name="wall", description="See the wall, or raise it against the Maw.")
    @app_commands.describe(
        material="By default, the plain material that would hold longest.",
        blocks="By default, all that you hold and that fits.",
        front="East or west. By default, the weaker.",
    )
    async def wall_command(
        self,
        interaction: Interaction,
        material: Autocompleted | None = None,
        blocks: int | None = None,
        front: Autocompleted | None = None,
    ) -> None:
        if (material, blocks, front) == (None, None, None):
            await self.show_wall(interaction, WallSite())
        else:
            await self.raise_wall(interaction, RaiseWall(material, blocks, front))

    @wall_command.autocomplete("material")
    async def complete_material(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return matching_choices(typed, wall_materials(await peek_game(interaction)))

    @wall_command.autocomplete("front")
    async def complete_front(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return matching_choices(typed, side_choices(await peek_game(interaction)))

    @handles(WallSite)
    async def show_wall(self, interaction: Interaction, route: WallSite) -> None:
        await show(interaction, wall_page(await visits.look(interaction), route.side))

    @handles(RaiseWall)
    async def raise_wall(self, interaction: Interaction, route: RaiseWall) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: walls.raise_wall(game, route.material, route.blocks, route.side),
            on_done=lambda turn: wall_page(
                turn, turn.result.side, results.describe_wall(turn, turn.result)
            ),
            on_stale=lambda turn, message: wall_page(turn, route.side, message),
        )

    @handles(OrderMaterials)
    async def set_order_materials(self, interaction: Interaction, route: OrderMaterials) -> None:
        if route.is_outdated(self.services.content):
            await show(interaction, wall_page(await visits.look(interaction), None, CHOICE_EXPIRED))
            return
        turn = await visits.act(
            interaction, lambda game: walls.set_standing_orders(game, route.materials(game))
        )
        await show(interaction, wall_page(turn, message=results.describe_standing_orders(turn)))

    @handles(OrderReserve)
    async def set_order_reserve(self, interaction: Interaction, route: OrderReserve) -> None:
        turn = await visits.act(
            interaction, lambda game: walls.set_standing_orders(game, reserve=route.reserve)
        )
        await show(interaction, wall_page(turn, message=results.describe_standing_orders(turn)))
