"""/gather: spend shifts (units of energy) on collecting food, water, wood or rocks."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.options import Autocompleted, matching_choices, peek_game
from bot.routes.navigation import GatherSite
from bot.routes.work import Gather
from bot.screens.kit import results
from bot.screens.work.surface import gather_choices, gather_page
from game.systems.digger import gathering


class GatherCog(GameCog):
    @app_commands.command(description="Spend a shift on food, water, wood or rocks.")
    @app_commands.describe(
        what="By default, what you need most.", shifts="How many shifts to work. By default, one."
    )
    async def gather(
        self, interaction: Interaction, what: Autocompleted | None = None, shifts: int | None = None
    ) -> None:
        await self.work_shifts(interaction, Gather(what, shifts))

    @gather.autocomplete("what")
    async def complete_what(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return matching_choices(typed, gather_choices(await peek_game(interaction)))

    @handles(GatherSite)
    async def show_surface(self, interaction: Interaction, _: GatherSite) -> None:
        await show(interaction, gather_page(await visits.look(interaction)))

    @handles(Gather)
    async def work_shifts(self, interaction: Interaction, route: Gather) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: gathering.gather(game, route.what, route.shifts),
            on_done=lambda turn: gather_page(turn, results.describe_gather(turn, turn.result)),
            on_stale=gather_page,
        )
