"""Sends a button press to its handler.

A route is what a button means, as typed data. It is decoded from the button's `custom_id`, which
also holds the id of the message's owner, so buttons keep working after a restart.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from discord import Message

from bot.interactions.reply import Interaction, Reply, show
from bot.routes import Home, Route, codec
from bot.screens.problems import bot_errors

Handler = Callable[[Interaction, Any], Awaitable[None]]


class Router:
    def __init__(self) -> None:
        self.routes: dict[str, type[Route]] = {}  # By class name.
        self._handlers: dict[type[Route], Handler] = {}

    def add(self, route: type[Route], handler: Handler) -> None:
        if route.__name__ in self.routes:
            raise ValueError(f"Two routes or two handlers go by the name {route.__name__}")
        self.routes[route.__name__] = route
        self._handlers[route] = handler

    async def handle_press(self, interaction: Interaction) -> None:
        """Run the button's handler if this user may press it. An unknown button opens /status."""
        data: Any = interaction.data
        owner, text = codec.split(data["custom_id"])
        if owner is None:  # The custom id is malformed, or from an old version.
            owner = _message_owner(interaction)
        is_own = owner == interaction.user.id
        try:
            route = self.decode_route(text, data.get("values")) or Home()
        except codec.OutOfRange:
            await show(interaction, bot_errors.out_of_range())
            return
        if is_own or owner == codec.EVERYONE or route.is_for_anyone:
            reply = Reply.to(interaction)
            reply.pressed_is_not_own = not is_own
            reply.keep_pressed_message = _is_death_notice(interaction.message)
            await self._handlers[type(route)](interaction, route)
        else:
            await show(interaction, bot_errors.not_yours())

    def decode_route(self, text: str, selected: list[str] | None) -> Route | None:
        if selected and not text:  # Each entry of this menu is a route of its own.
            return codec.decode(selected[0], self.routes)
        route: Any = codec.decode(text, self.routes)
        if selected is not None and hasattr(route, "selected"):  # A multi-select menu.
            route = replace(route, selected=tuple(selected))
        return route  # type: ignore[no-any-return]


def _is_death_notice(message: Message | None) -> bool:
    """Whether the message is the DM about a character's death, which must not be overwritten.

    That is the only unprompted DM with both plain text and a picture. The test ignores the
    buttons, so that it also recognises DMs that older versions sent.
    """
    if message is None or message.interaction_metadata or not message.content:
        return False
    return any(embed.image.url for embed in message.embeds)


def _message_owner(interaction: Interaction) -> int:
    """Return the user whose command made the pressed message, or the presser if none did."""
    metadata = interaction.message.interaction_metadata if interaction.message else None
    return metadata.user.id if metadata else interaction.user.id
