"""Every use of discord.py's private API, which is why its version is pinned.

Each use skips work that the bot does not need. Together they save a tenth of a command's time.
"""

from contextlib import suppress
from typing import Any

import discord
from discord import InteractionResponseType, MessageFlags, ui
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

Payload = dict[str, Any]


class Rows(ui.View):
    """A view that only holds JSON. Presses are routed by `custom_id`, so it needs no items."""

    timeout = None

    def __init__(self, rows: list[Payload]) -> None:
        self._rows = rows

    def to_components(self) -> list[Payload]:
        return self._rows

    def is_finished(self) -> bool:
        return True  # So that discord.py does not store the view to wait for presses.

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
    """Reply like `interaction.response`, without having Discord send the message back."""
    http, mentions = interaction.client.http, interaction.client.allowed_mentions
    if private:
        message = message | {"flags": MessageFlags(ephemeral=True)}
    params = interaction_message_response_params(
        type=kind.value, previous_allowed_mentions=mentions, **message
    )
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    await async_context.get().request(
        Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction._session,
        payload=params.payload,
        multipart=params.multipart,
        files=params.files,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
    )
    interaction.response._response_type = kind


def skip_parsing_pressed_messages(client: discord.Client) -> None:
    """Stop discord.py parsing the components and embeds of a pressed message, which is slow.

    The embeds of a notice (a DM that the bot started) are kept, to tell whether it has a picture.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def strip_and_parse(event: Payload) -> None:
        if pressed := event.get("message"):
            is_notice = not (pressed.get("interaction_metadata") or event.get("guild_id"))
            embeds = pressed.get("embeds", []) if is_notice else []
            event = event | {"message": pressed | {"components": [], "embeds": embeds}}
        parse(event)

    parsers["INTERACTION_CREATE"] = strip_and_parse


def break_reference_cycle(interaction: discord.Interaction) -> None:
    """Unlink an interaction from its response, so both are freed without garbage collection."""
    with suppress(AttributeError):
        del interaction._cs_response  # type: ignore[attr-defined]
