"""/profile and /lineage, the two pages that can also be opened for another player.

A profile has lifetime totals, best runs and the wardrobe of cosmetic items (looks). A lineage is
the history of a run's successive diggers (characters), whose graves hold goods to recover.
"""

from dataclasses import replace

import discord
from discord import app_commands

from bot.interactions import origin
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.services import services_of
from bot.routes.line import OpenGravestone
from bot.routes.navigation import Lineage, ProfilePage
from bot.routes.player import TakeOff, TopRuns, Wardrobe, Wear
from bot.screens.kit import results
from bot.screens.line.lineage import other_lineage, own_lineage
from bot.screens.player.profile import no_profile, profile, top_runs
from bot.screens.player.wardrobe import after_put_on, after_take_off, wardrobe
from bot.turns.turn import Turn
from db import names
from game.state.summary import Summary
from game.systems.digger import graves, looks


class ProfileCog(GameCog):
    @app_commands.command(description="See a run card, lifetime totals, top runs and the wardrobe.")
    @app_commands.describe(player="Whose. By default, your own.")
    async def profile(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self.show_profile(interaction, ProfilePage(player.id if player else None), player)

    @handles(ProfilePage)
    @handles(TopRuns)
    async def show_profile(
        self,
        interaction: Interaction,
        route: ProfilePage | TopRuns,
        user_option: discord.User | None = None,
    ) -> None:
        user_id = route.player or interaction.user.id
        other_user_id = None if user_id == interaction.user.id else user_id
        turn = await _visible_run(interaction, route.player)
        name = await _visible_name(interaction, user_id, user_option)
        if turn is None:
            await show(interaction, no_profile(is_own=other_user_id is None))
        elif isinstance(route, TopRuns):
            await show(interaction, top_runs(turn, other_user_id, name, route.page))
        else:
            await show(interaction, profile(turn, other_user_id, name))

    @handles(Wardrobe)
    async def show_wardrobe(self, interaction: Interaction, route: Wardrobe) -> None:
        await show(interaction, wardrobe(await visits.look(interaction), route.page))

    @handles(Wear)
    async def wear(self, interaction: Interaction, route: Wear) -> None:
        turn = await visits.act(interaction, lambda game: looks.wear(game, route.look))
        await show(interaction, after_put_on(turn))

    @handles(TakeOff)
    async def take_off(self, interaction: Interaction, route: TakeOff) -> None:
        turn = await visits.act(interaction, lambda game: looks.take_off(game, route.slot))
        await show(interaction, after_take_off(turn, route.slot))


class LineageCog(GameCog):
    @app_commands.command(description="The graveyard, and what each of your diggers did.")
    @app_commands.describe(player="Whose line to see. By default, yours.")
    async def lineage(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self.show_lineage(interaction, Lineage(player=player.id if player else None), player)

    @handles(Lineage)
    async def show_lineage(
        self, interaction: Interaction, route: Lineage, user_option: discord.User | None = None
    ) -> None:
        turn = await _visible_run(interaction, route.player)
        if turn is None:
            await show(interaction, no_profile(is_own=route.player == interaction.user.id))
        elif turn.user_id == interaction.user.id:
            await show(interaction, own_lineage(turn, route.page))
        else:
            name = await _visible_name(interaction, turn.user_id, user_option)
            await show(interaction, other_lineage(turn, route, name))

    @handles(OpenGravestone)
    async def open_gravestone(self, interaction: Interaction, route: OpenGravestone) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            graves.recover,
            on_done=lambda turn: own_lineage(turn, message=results.describe_recovery(turn)),
            on_stale=lambda turn, message: own_lineage(turn, message=message),
        )


async def _visible_run(interaction: Interaction, user_id: int | None) -> Turn[None] | None:
    """Return that user's run, or None if they have none, or keep it private from the caller.

    With no `user_id`, return the caller's own run, and start one if they have none.
    """
    if user_id is not None:
        turn = await services_of(interaction).turns.peek(user_id)
        if turn is None:
            return None
        if user_id != interaction.user.id:
            if turn.game.profile.settings.private_replies:
                return None  # The page would reveal which digger belongs to this user.
            return replace(turn, summary=Summary())  # Hide their news of the time away.
    return await visits.look(interaction)


async def _visible_name(
    interaction: Interaction, user_id: int, user_option: discord.abc.User | None
) -> str | None:
    """Return the user's name, or None if it may not be shown here.

    `user_option` is that user as given in the command's option. The name is plain text, because a
    mention appears as a raw id to a client that has not seen the user.
    """
    user = interaction.user if user_id == interaction.user.id else user_option
    db, guild_id = services_of(interaction).db, origin.installed_guild_id(interaction)
    return await names.of_player(db, user_id, guild_id, user.display_name if user else None)
