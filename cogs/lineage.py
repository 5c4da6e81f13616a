"""/lineage, and the gravestones."""

import discord
from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show
from bot.interactions.offers import confirm
from bot.routes.line import OpenGravestone
from bot.routes.places import Lineage
from bot.screens.kit import results
from bot.screens.line.lineage import others_line, own_line
from game.systems.digger import graves


class Graveyard(GameCog):
    @app_commands.command(description="The graveyard, and what each of your diggers did.")
    @app_commands.describe(player="Whose line to see. By default, yours.")
    async def lineage(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self.look(interaction, Lineage(player=player.id if player else None))

    @handles(Lineage)
    async def look(self, interaction: Interaction, route: Lineage) -> None:
        turn = await self.turns.look(interaction)
        if route.player is None or route.player == turn.user_id:
            await show(interaction, own_line(turn, route.page))
        else:
            other = await self.turns.peek(route.player)
            await show(interaction, others_line(turn, route, other.game if other else None))

    @handles(OpenGravestone)
    async def open_gravestone(self, interaction: Interaction, route: OpenGravestone) -> None:
        await confirm(
            interaction,
            route,
            graves.recover,
            done=lambda turn: own_line(turn, did=results.recovered(turn)),
            present=lambda turn, lead: own_line(turn, did=lead),
        )
