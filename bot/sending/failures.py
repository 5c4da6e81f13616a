"""How a call to Discord fails, and which failures are worth another try."""

from enum import IntEnum
from http import HTTPStatus

import aiohttp
import discord

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way in which a call to Discord fails. A timeout is an `OSError`."""

_REFUSING = HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MEMBER = 10007
    OPENING_DMS_TOO_FAST = 40003
    MISSING_ACCESS = 50001
    INVALID_PAYLOAD = 50035


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_final(error: Exception) -> bool:
    """Whether the channel or the user will not take the message, however often it is sent.

    The status alone does not tell: closed DMs can be a 400, and "too fast" is a 403. An answer with
    no code comes from a proxy in front of Discord, and a bad payload is our own fault.
    """
    return (
        isinstance(error, discord.HTTPException)
        and error.status in _REFUSING
        and error.code not in (0, Code.OPENING_DMS_TOO_FAST, Code.INVALID_PAYLOAD)
    )
