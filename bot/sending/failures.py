"""How a call to Discord fails, and which failures are worth another try."""

from enum import IntEnum
from http import HTTPStatus

import aiohttp
import discord

from bot.clock import SECOND_MS, Millis

LONGEST_SLEEP_SECONDS = 30.0
"""discord.py sleeps through a rate limit up to this long, and raises `RateLimited` beyond it."""
UNREACHABLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""Every way in which a call to Discord fails. A timeout is an `OSError`."""


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_USER = 10013
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    HELD_FOR_SPAM = 20026
    OPENING_DMS_TOO_FAST = 40003
    SENDING_DISABLED = 40004
    ALREADY_ANSWERED = 40060
    MISSING_ACCESS = 50001
    DMS_CLOSED = 50007
    NOT_A_TEXT_CHANNEL = 50008
    MISSING_PERMISSIONS = 50013
    TOKEN_EXPIRED = 50027
    INVALID_RECIPIENT = 50033
    INVALID_PAYLOAD = 50035
    THREAD_ARCHIVED = 50083
    ENTRY_POINT_KEPT = 50240
    NO_MUTUAL_SERVER = 50278
    THREAD_LOCKED = 160005
    MESSAGE_BLOCKED = 200000
    TITLE_BLOCKED = 200001
    UPLOADS_LIMITED = 400001


INBOX_CLOSED = frozenset(
    {Code.DMS_CLOSED, Code.NO_MUTUAL_SERVER, Code.INVALID_RECIPIENT, Code.UNKNOWN_USER}
)
CHANNEL_SHUT = frozenset(
    {
        *(Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD, Code.MISSING_ACCESS, Code.NOT_A_TEXT_CHANNEL),
        *(Code.MISSING_PERMISSIONS, Code.THREAD_ARCHIVED, Code.THREAD_LOCKED),
    }
)
"""Any refusal in neither set may pass, and says nothing about one inbox or channel."""
AUTOMOD = frozenset({Code.MESSAGE_BLOCKED, Code.TITLE_BLOCKED})
INTERACTION_OVER = frozenset(
    {Code.UNKNOWN_INTERACTION, Code.UNKNOWN_WEBHOOK, Code.TOKEN_EXPIRED, Code.ALREADY_ANSWERED}
)
"""No other answer to that interaction would get through either."""


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def asked_wait(error: Exception) -> Millis:
    """How long Discord has asked the bot to wait before it repeats the request."""
    return int(error.retry_after * SECOND_MS) if isinstance(error, discord.RateLimited) else 0


def is_outage(error: Exception) -> bool:
    """Whether it was not Discord's API that answered. A refusal with no code is a proxy's."""
    return not code_of(error) or getattr(error, "status", 0) >= HTTPStatus.INTERNAL_SERVER_ERROR


def counts_against_host(error: Exception) -> bool:
    """Too many of these get the host's address banned, whichever inbox they came from."""
    return isinstance(error, discord.HTTPException) and (
        error.status
        in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)
        or error.code in (Code.HELD_FOR_SPAM, Code.OPENING_DMS_TOO_FAST, Code.SENDING_DISABLED)
    )
