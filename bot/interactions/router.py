"""From a press to its handler. Everything needed is in the id, so buttons outlive restarts."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from discord import Message

from bot.interactions.reply import Interaction, Reply, show
from bot.routes import Home, Route, codec
from bot.screens.problems import trouble

Handler = Callable[[Interaction, Any], Awaitable[None]]


class Router:
    def __init__(self) -> None:
        self.routes: dict[str, type[Route]] = {}
        self._handlers: dict[type[Route], Handler] = {}

    def add(self, route: type[Route], handler: Handler) -> None:
        if route.__name__ in self.routes:
            raise ValueError(f"Two routes or two handlers go by the name {route.__name__}")
        self.routes[route.__name__] = route
        self._handlers[route] = handler

    async def follow(self, interaction: Interaction, route: Route) -> None:
        """Hand the interaction to the route's handler, whichever cog it is in."""
        await self._handlers[type(route)](interaction, route)

    async def press(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        owner, text = codec.split(data["custom_id"])
        if owner is None:
            owner = _invoker(interaction)
        is_theirs = owner == interaction.user.id
        try:
            route = self.read(text, data.get("values"))
        except codec.OutOfRange:
            await show(interaction, trouble.out_of_range())
            return
        if is_theirs or owner == codec.EVERYONE or (route and route.is_for_anyone):
            Reply.to(interaction).is_a_copy = not is_theirs
            Reply.to(interaction).keeps_pressed = _is_a_record(interaction.message)
            await self.follow(interaction, route or Home())
        else:
            await show(interaction, trouble.not_yours())

    def read(self, text: str, chosen: list[str] | None) -> Route | None:
        if chosen and not text:
            return codec.decode(chosen[0], self.routes)
        route: Any = codec.decode(text, self.routes)
        if chosen is not None and hasattr(route, "picks"):
            route = replace(route, picks=tuple(chosen))
        return route  # type: ignore[no-any-return]


def _is_a_record(message: Message | None) -> bool:
    """Whether it is a notice with a run card. Other notices are out of date once they are acted on.

    It is judged by the message and not by its buttons, so that older notices are kept too. A
    notice answers no interaction, and one that a press has replaced has lost its plain line.
    """
    if message is None or message.interaction_metadata or not message.content:
        return False
    return any(embed.image.url for embed in message.embeds)


def _invoker(interaction: Interaction) -> int:
    """Whose command made the pressed message. A DM has none, and only its reader can press."""
    origin = interaction.message.interaction_metadata if interaction.message else None
    return origin.user.id if origin else interaction.user.id
