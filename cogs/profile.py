"""/profile, with its TOP RUNS and the wardrobe."""

import discord
from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.naming import name_here, turn_of
from bot.routes.places import ProfilePage
from bot.routes.profile import TakeOff, TopRuns, Wardrobe, Wear
from bot.screens.player.profile import no_profile, profile, top_runs
from bot.screens.player.wardrobe import bared, dressed, wardrobe
from game.systems.digger import looks


class Profile(GameCog):
    @app_commands.command(description="See a run card, lifetime totals, top runs and the wardrobe.")
    @app_commands.describe(player="Whose. By default, your own.")
    async def profile(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self.record(interaction, ProfilePage(player.id if player else None), player)

    @handles(ProfilePage)
    @handles(TopRuns)
    async def record(
        self,
        interaction: Interaction,
        route: ProfilePage | TopRuns,
        picked: discord.User | None = None,
    ) -> None:
        whose = route.player or interaction.user.id
        other = None if whose == interaction.user.id else whose
        turn = await turn_of(interaction, route.player)
        name = await name_here(interaction, whose, picked)
        if turn is None:
            await show(interaction, no_profile(is_own=other is None))
        elif isinstance(route, TopRuns):
            await show(interaction, top_runs(turn, other, name, route.page))
        else:
            await show(interaction, profile(turn, other, name))

    @handles(Wardrobe)
    async def wardrobe(self, interaction: Interaction, route: Wardrobe) -> None:
        await show(interaction, wardrobe(await visits.look(interaction), route.page))

    @handles(Wear)
    async def wear(self, interaction: Interaction, route: Wear) -> None:
        turn = await visits.take(interaction, lambda game: looks.wear(game, route.look))
        await show(interaction, dressed(turn))

    @handles(TakeOff)
    async def take_off(self, interaction: Interaction, route: TakeOff) -> None:
        turn = await visits.take(interaction, lambda game: looks.bare(game, route.slot))
        await show(interaction, bared(turn, route.slot))
