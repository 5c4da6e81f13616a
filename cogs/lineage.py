"""/lineage, and the gravestones."""

import discord
from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show
from bot.interactions.naming import name_here, turn_of
from bot.interactions.offers import confirm
from bot.routes.line import OpenGravestone
from bot.routes.places import Lineage
from bot.screens.kit import results
from bot.screens.line.lineage import others_line, own_line
from bot.screens.player.profile import no_profile
from game.systems.digger import graves


class Graveyard(GameCog):
    @app_commands.command(description="The graveyard, and what each of your diggers did.")
    @app_commands.describe(player="Whose line to see. By default, yours.")
    async def lineage(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self.look(interaction, Lineage(player=player.id if player else None), player)

    @handles(Lineage)
    async def look(
        self, interaction: Interaction, route: Lineage, picked: discord.User | None = None
    ) -> None:
        turn = await turn_of(interaction, route.player)
        if turn is None:
            await show(interaction, no_profile(is_own=route.player == interaction.user.id))
        elif turn.user_id == interaction.user.id:
            await show(interaction, own_line(turn, route.page))
        else:
            name = await name_here(interaction, turn.user_id, picked)
            await show(interaction, others_line(turn, route, name))

    @handles(OpenGravestone)
    async def open_gravestone(self, interaction: Interaction, route: OpenGravestone) -> None:
        await confirm(
            interaction,
            route,
            graves.recover,
            done=lambda turn: own_line(turn, did=results.recovered(turn)),
            present=lambda turn, lead: own_line(turn, did=lead),
        )
