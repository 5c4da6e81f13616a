"""What every cog is made of. `cogs/gather.py` is a short one to copy."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from typing import Any, TypeVar, cast

from discord.ext import commands

from bot.interactions import visits
from bot.interactions.costly import asking_first
from bot.interactions.parts import Parts
from bot.interactions.reply import Interaction, show
from bot.routes import Route

__all__ = ["GameCog", "Interaction", "handles", "show", "visits"]

Method = TypeVar("Method", bound=Callable[..., Any])


def handles(route: type[Route]) -> Callable[[Method], Method]:
    """Mark `method(self, interaction, route)` as the one handler of a route.

    Whether a press or a command calls it, it asks first if its move would cost over an hour.
    """

    def mark(method: Method) -> Method:
        if "routes" not in vars(method):
            method = cast(Method, asking_first(method))
        vars(method).setdefault("routes", []).append(route)
        return method

    return mark


class GameCog(commands.Cog):
    def __init__(self, bot: Parts) -> None:
        self.bot = bot
        self.turns = bot.turns

    async def cog_load(self) -> None:
        for _, method in inspect.getmembers(self, inspect.ismethod):
            for route in getattr(method, "routes", ()):
                self.bot.router.add(route, method)


def cog_classes() -> list[type[GameCog]]:
    """Found by name, because the cogs import the bot and never the other way round."""
    found: list[type[GameCog]] = []
    for entry in pkgutil.iter_modules(importlib.import_module("cogs").__path__, "cogs."):
        classes = inspect.getmembers(importlib.import_module(entry.name), inspect.isclass)
        found += [c for _, c in classes if issubclass(c, GameCog) and c.__module__ == entry.name]
    return found
