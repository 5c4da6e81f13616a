"""All that the bot asks of discord.py beyond its public API, which is why its release is pinned.

Each spares it work that the bot has no use for. Together they are a tenth of a text command.
"""

from contextlib import suppress
from typing import Any

import discord
from discord import InteractionResponseType, MessageFlags, ui
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

Payload = dict[str, Any]


class Rows(ui.View):
    """Only the payload. Presses are routed by their ids, so discord.py need keep no items."""

    timeout = None

    def __init__(self, rows: list[Payload]) -> None:
        self._rows = rows

    def to_components(self) -> list[Payload]:
        return self._rows

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False


async def respond(
    interaction: discord.Interaction,
    kind: InteractionResponseType,
    message: dict[str, Any],
    *,
    private: bool = False,
) -> None:
    """As `interaction.response`, which would have Discord send the message back, and parse it."""
    http, mentions = interaction.client.http, interaction.client.allowed_mentions
    if private:
        message = message | {"flags": MessageFlags(ephemeral=True)}
    sent = interaction_message_response_params(
        type=kind.value, previous_allowed_mentions=mentions, **message
    )
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    await async_context.get().request(
        Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction._session,
        payload=sent.payload,
        multipart=sent.multipart,
        files=sent.files,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
    )
    interaction.response._response_type = kind


def skim_pressed_messages(client: discord.Client) -> None:
    """A press comes with its whole message, whose menus and embeds are slow to parse.

    Only a notice's embeds are read, to tell whether it has a run card.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def skim(event: Payload) -> None:
        if pressed := event.get("message"):
            is_notice = not (pressed.get("interaction_metadata") or event.get("guild_id"))
            embeds = pressed.get("embeds", []) if is_notice else []
            event = event | {"message": pressed | {"components": [], "embeds": embeds}}
        parse(event)

    parsers["INTERACTION_CREATE"] = skim


def let_go(interaction: discord.Interaction) -> None:
    """It and its response hold each other, so both would wait for the garbage collector."""
    with suppress(AttributeError):
        del interaction._cs_response  # type: ignore[attr-defined]
