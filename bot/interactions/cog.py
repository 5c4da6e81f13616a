"""What every cog is made of. The client finds each `GameCog` in `cogs/` by itself.

class Wall(GameCog):
    @app_commands.command(description="Raise the wall against the Maw.")
    async def wall(self, interaction: Interaction, blocks: int | None = None) -> None:
        await self.raise_wall(interaction, RaiseWall(blocks))

    @handles(RaiseWall)
    async def raise_wall(self, interaction: Interaction, route: RaiseWall) -> None:
        turn = await self.turns.take(interaction, lambda game: raise_wall(game, route.blocks))
        await show(interaction, wall_raised(turn))
"""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from discord.ext import commands

from bot.interactions.reply import Interaction, show
from bot.routes import Route

if TYPE_CHECKING:
    from bot.client import Mawbound

__all__ = ["GameCog", "Interaction", "handles", "show"]

Method = TypeVar("Method", bound=Callable[..., Any])


def handles(route: type[Route]) -> Callable[[Method], Method]:
    """Mark `method(self, interaction, route)` as the one handler of a route."""

    def mark(method: Method) -> Method:
        vars(method).setdefault("routes", []).append(route)
        return method

    return mark


class GameCog(commands.Cog):
    def __init__(self, bot: "Mawbound") -> None:
        self.bot = bot
        self.turns = bot.turns

    async def cog_load(self) -> None:
        for _, method in inspect.getmembers(self, inspect.ismethod):
            for route in getattr(method, "routes", ()):
                self.bot.router.add(route, method)
