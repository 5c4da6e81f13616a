"""/wall, and the standing orders."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.autocomplete import Picked, choices, game_of
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.places import WallSite
from bot.routes.work import OrderMaterials, OrderReserve, RaiseWall
from bot.screens.kit import results
from bot.screens.work.wall import sides, wall, wall_materials
from game.systems.siege import walls


class Walling(GameCog):
    @app_commands.command(name="wall", description="See the wall, or raise it against the Maw.")
    @app_commands.describe(
        material="By default, the plain material that would hold longest.",
        blocks="By default, all that you hold and that fits.",
        front="East or west. By default, the weaker.",
    )
    async def command(
        self,
        interaction: Interaction,
        material: Picked | None = None,
        blocks: int | None = None,
        front: Picked | None = None,
    ) -> None:
        if (material, blocks, front) == (None, None, None):
            await self.look(interaction, WallSite())
        else:
            await self.raise_wall(interaction, RaiseWall(material, blocks, front))

    @command.autocomplete("material")
    async def materials(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return choices(typed, wall_materials(await game_of(interaction)))

    @command.autocomplete("front")
    async def fronts(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return choices(typed, sides(await game_of(interaction)))

    @handles(WallSite)
    async def look(self, interaction: Interaction, route: WallSite) -> None:
        await show(interaction, wall(await visits.look(interaction), route.side))

    @handles(RaiseWall)
    async def raise_wall(self, interaction: Interaction, route: RaiseWall) -> None:
        await confirm(
            interaction,
            route,
            lambda game: walls.raise_wall(game, route.material, route.blocks, route.side),
            done=lambda turn: wall(turn, turn.result.side, results.raised(turn, turn.result)),
            present=lambda turn, lead: wall(turn, route.side, lead),
        )

    @handles(OrderMaterials)
    async def order_materials(self, interaction: Interaction, route: OrderMaterials) -> None:
        turn = await visits.take(
            interaction, lambda game: walls.set_standing_orders(game, route.materials(game))
        )
        await show(interaction, wall(turn, did=results.orders_given(turn)))

    @handles(OrderReserve)
    async def order_reserve(self, interaction: Interaction, route: OrderReserve) -> None:
        turn = await visits.take(
            interaction, lambda game: walls.set_standing_orders(game, reserve=route.reserve)
        )
        await show(interaction, wall(turn, did=results.orders_given(turn)))
