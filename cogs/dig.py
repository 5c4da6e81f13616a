"""/dig: spend shifts (units of energy) in the mine, and manage the queue of tiles to dig."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.options import Autocompleted, matching_choices, peek_game
from bot.routes.navigation import DigSite
from bot.routes.work import Dig, DigQueue, PlanDig, ReleaseGoal, TrimQueue
from bot.screens.kit import results
from bot.screens.work.mine import AUTO, dig_goals, mine_page, queue_page
from game.core import Game
from game.lookup import slug
from game.systems.mine import digging


class DigCog(GameCog):
    @app_commands.command(description="Work a shift in the mine, and fill the queue.")
    @app_commands.describe(
        goal="Deeper, a material, or auto to let Work choose. By default, the present goal.",
        tiles="Queue only this many more tiles. By default, as many as fit.",
        shifts="How many shifts to work. By default, one.",
    )
    async def dig(
        self,
        interaction: Interaction,
        goal: Autocompleted | None = None,
        tiles: int | None = None,
        shifts: int | None = None,
    ) -> None:
        if slug(goal or "") == AUTO and tiles is None and shifts is None:
            await self.release_goal(interaction, ReleaseGoal())
        else:
            await self.work_shifts(interaction, Dig(goal, tiles, shifts))

    @dig.autocomplete("goal")
    async def complete_goal(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return matching_choices(typed, dig_goals(await peek_game(interaction)))

    @handles(DigSite)
    async def show_mine(self, interaction: Interaction, _: DigSite) -> None:
        await show(interaction, mine_page(await visits.look(interaction)))

    @handles(Dig)
    async def work_shifts(self, interaction: Interaction, route: Dig) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: _dig(game, route),
            on_done=lambda turn: mine_page(turn, results.describe_dig(turn, turn.result)),
            on_stale=mine_page,
        )

    @handles(PlanDig)
    async def fill_queue(self, interaction: Interaction, route: PlanDig) -> None:
        turn = await visits.act(interaction, lambda game: digging.plan(game, route.goal))
        await show(interaction, mine_page(turn, results.describe_dig(turn, turn.result)))

    @handles(ReleaseGoal)
    async def release_goal(self, interaction: Interaction, _: ReleaseGoal) -> None:
        turn = await visits.act(interaction, digging.release_goal)
        await show(interaction, mine_page(turn, results.describe_release(turn)))

    @handles(DigQueue)
    async def show_queue(self, interaction: Interaction, route: DigQueue) -> None:
        await show(interaction, queue_page(await visits.look(interaction), route.page))

    @handles(TrimQueue)
    async def trim_queue(self, interaction: Interaction, route: TrimQueue) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: digging.trim_queue(game, route.tiles),
            on_done=lambda turn: queue_page(turn, message=results.describe_trim(turn)),
            on_stale=lambda turn, message: queue_page(turn, message=message),
        )


def _dig(game: Game, route: Dig) -> digging.DigResult:
    if slug(route.goal or "") != AUTO:
        return digging.dig(game, route.goal, route.tiles, route.shifts)
    result = digging.dig(game, None, route.tiles, route.shifts)
    digging.release_goal(game)
    return result
