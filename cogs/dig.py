"""/dig, and the queue."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.autocomplete import Picked, choices, game_of
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.places import DigSite
from bot.routes.work import Dig, DigQueue, PlanDig, TrimQueue
from bot.screens.kit import results
from bot.screens.work.mine import dig_goals, mine, queue
from game.systems.mine import digging


class Digging(GameCog):
    @app_commands.command(description="Work a shift in the mine, and fill the queue.")
    @app_commands.describe(
        goal="Deeper, or a material. By default, what you were digging for.",
        tiles="Queue only this many more tiles. By default, as many as fit.",
        shifts="How many shifts to work. By default, one.",
    )
    async def dig(
        self,
        interaction: Interaction,
        goal: Picked | None = None,
        tiles: int | None = None,
        shifts: int | None = None,
    ) -> None:
        await self.work(interaction, Dig(goal, tiles, shifts))

    @dig.autocomplete("goal")
    async def goals(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return choices(typed, dig_goals(await game_of(interaction)))

    @handles(DigSite)
    async def look(self, interaction: Interaction, _: DigSite) -> None:
        await show(interaction, mine(await visits.look(interaction)))

    @handles(Dig)
    async def work(self, interaction: Interaction, route: Dig) -> None:
        await confirm(
            interaction,
            route,
            lambda game: digging.dig(game, route.goal, route.tiles, route.shifts),
            done=lambda turn: mine(turn, results.dug(turn, turn.result)),
            present=mine,
        )

    @handles(PlanDig)
    async def plan(self, interaction: Interaction, route: PlanDig) -> None:
        turn = await visits.take(interaction, lambda game: digging.plan(game, route.goal))
        await show(interaction, mine(turn, results.dug(turn, turn.result)))

    @handles(DigQueue)
    async def list_queue(self, interaction: Interaction, route: DigQueue) -> None:
        await show(interaction, queue(await visits.look(interaction), route.page))

    @handles(TrimQueue)
    async def trim(self, interaction: Interaction, route: TrimQueue) -> None:
        await confirm(
            interaction,
            route,
            lambda game: digging.trim_queue(game, route.tiles),
            done=lambda turn: queue(turn, did=results.trimmed(turn)),
            present=lambda turn, lead: queue(turn, did=lead),
        )
