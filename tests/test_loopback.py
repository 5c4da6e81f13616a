"""Strict mode can fail: without that, "no violations" would mean nothing."""

import aiohttp
import pytest

from loopback import Loopback

BUTTON = {"type": 2, "style": 1, "label": "Dig", "custom_id": "dig"}


@pytest.mark.parametrize(
    ("body", "violation"),
    [
        ({"embeds": [{"title": "x" * 257}]}, "title fails maxLength"),
        ({"embeds": [{"description": "x" * 3001}] * 2}, "6002 embed characters"),
        ({"embeds": [{"image": {"url": "attachment://gone.png"}}]}, "gone.png is not attached"),
        ({"components": [{"type": 1, "components": [BUTTON] * 2}]}, "duplicate custom_id"),
    ],
)
async def test_a_message_that_discord_would_reject_is_a_violation(body, violation):
    async with Loopback() as discord, aiohttp.ClientSession(discord.url) as client:
        path = f"/api/v10/channels/{discord.owner.dm_channel.id}/messages"
        async with client.post(path, json=body) as response:
            assert response.status == 400
    assert violation in discord.violations[0]
