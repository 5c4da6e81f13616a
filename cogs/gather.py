"""/gather."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.autocomplete import Picked, choices, game_of
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.places import GatherSite
from bot.routes.work import Gather
from bot.screens.kit import results
from bot.screens.work.surface import forage, surface
from game.systems.digger import gathering


class Gathering(GameCog):
    @app_commands.command(description="Spend a shift on food, water, wood or rocks.")
    @app_commands.describe(
        what="By default, what you need most.", shifts="How many shifts to work. By default, one."
    )
    async def gather(
        self, interaction: Interaction, what: Picked | None = None, shifts: int | None = None
    ) -> None:
        await self.work(interaction, Gather(what, shifts))

    @gather.autocomplete("what")
    async def kinds(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return choices(typed, forage(await game_of(interaction)))

    @handles(GatherSite)
    async def look(self, interaction: Interaction, _: GatherSite) -> None:
        await show(interaction, surface(await visits.look(interaction)))

    @handles(Gather)
    async def work(self, interaction: Interaction, route: Gather) -> None:
        await confirm(
            interaction,
            route,
            lambda game: gathering.gather(game, route.what, route.shifts),
            done=lambda turn: surface(turn, results.gathered(turn, turn.result)),
            present=surface,
        )
