"""The base class of every cog, and `@handles`, which ties a method to a route (a button)."""

import importlib
import inspect
import pkgutil
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, TypeVar, cast

from discord.ext import commands

from bot.interactions import visits
from bot.interactions.reply import Interaction, show
from bot.interactions.services import Services
from bot.routes import Route, codec
from bot.screens.problems.refusals import confirmation
from bot.turns.costly_moves import TooCostly

__all__ = ["GameCog", "Interaction", "handles", "show", "visits"]

Method = TypeVar("Method", bound=Callable[..., Any])


class GameCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.turns, self.servers = services.turns, services.servers

    async def cog_load(self) -> None:
        for _, method in inspect.getmembers(self, inspect.ismethod):
            for route in getattr(method, "routes", ()):
                self.services.router.add(route, method)


def handles(route: type[Route]) -> Callable[[Method], Method]:
    """Register `method(self, interaction, route)` as the only handler of a route.

    If its action would bring the death of the player's character much closer, nothing is
    saved and they are asked to confirm. This also holds when a slash command calls the method.
    """

    def register(method: Method) -> Method:
        if "routes" not in vars(method):  # Wrap it only once, however many routes it handles.
            method = cast(Method, _ask_if_costly(method))
        vars(method).setdefault("routes", []).append(route)
        return method

    return register


def _ask_if_costly(handler: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
    @wraps(handler)
    async def wrapper(cog: object, interaction: Interaction, route: Route, *args: object) -> None:
        data: Any = interaction.data
        # A confirmation button's id holds the seconds of life that the player agrees to lose.
        accepted_seconds = codec.accepted_seconds(data.get("custom_id", ""))
        interaction.extras[visits.ACCEPTED_SECONDS_KEY] = accepted_seconds
        try:
            await handler(cog, interaction, route, *args)
        except TooCostly as costly:
            await show(interaction, confirmation(await visits.look(interaction), route, costly))

    return wrapper


def cog_classes() -> list[type[GameCog]]:
    """Find every cog by scanning the `cogs` package, which `bot` may not import statically."""
    found: list[type[GameCog]] = []
    for entry in pkgutil.iter_modules(importlib.import_module("cogs").__path__, "cogs."):
        classes = inspect.getmembers(importlib.import_module(entry.name), inspect.isclass)
        found += [c for _, c in classes if issubclass(c, GameCog) and c.__module__ == entry.name]
    return found
