"""The ways in which a call to Discord fails, and how long to wait before a retry."""

from enum import IntEnum
from http import HTTPStatus

import aiohttp
import discord

from bot.clock import MINUTE_MS, SECOND_MS, Clock, Millis

FIRST_RETRY_MS, MAX_RETRY_MS = 2 * SECOND_MS, MINUTE_MS
MAX_RATE_LIMIT_SLEEP_SECONDS = 30.0  # For a longer rate limit, discord.py raises `RateLimited`.
# What a failed request to Discord raises. A timeout is an `OSError`.
REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Code(IntEnum):  # Discord's JSON error codes.
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_USER = 10013
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    HELD_FOR_SPAM = 20026  # Discord has flagged the bot as a spammer.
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
    ENTRY_POINT_KEPT = 50240  # A sync may not remove an Activity's entry point command.
    NO_MUTUAL_SERVER = 50278
    THREAD_LOCKED = 160005
    MESSAGE_BLOCKED = 200000
    TITLE_BLOCKED = 200001
    UPLOADS_LIMITED = 400001


# These two sets mean that a user or a channel cannot be messaged. Other codes may be temporary.
INBOX_CLOSED = frozenset(
    {Code.DMS_CLOSED, Code.NO_MUTUAL_SERVER, Code.INVALID_RECIPIENT, Code.UNKNOWN_USER}
)
CHANNEL_CLOSED = frozenset(
    {
        *(Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD, Code.MISSING_ACCESS, Code.NOT_A_TEXT_CHANNEL),
        *(Code.MISSING_PERMISSIONS, Code.THREAD_ARCHIVED, Code.THREAD_LOCKED),
    }
)
AUTOMOD = frozenset({Code.MESSAGE_BLOCKED, Code.TITLE_BLOCKED})
# After one of these, no other reply to the interaction would get through either.
INTERACTION_OVER = frozenset(
    {Code.UNKNOWN_INTERACTION, Code.UNKNOWN_WEBHOOK, Code.TOKEN_EXPIRED, Code.ALREADY_ANSWERED}
)


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def retry_after(error: Exception) -> Millis:
    """Return how long Discord asked the bot to wait before a retry, or 0."""
    return int(error.retry_after * SECOND_MS) if isinstance(error, discord.RateLimited) else 0


def is_outage(error: Exception) -> bool:
    """Whether it is a 5xx, or has no Discord code: a proxy's error, a timeout or a rate limit."""
    return not code_of(error) or getattr(error, "status", 0) >= HTTPStatus.INTERNAL_SERVER_ERROR


def risks_ip_ban(error: Exception) -> bool:
    """Whether too many such errors would make Discord ban the bot's IP address."""
    return isinstance(error, discord.HTTPException) and (
        error.status
        in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)
        or error.code in (Code.HELD_FOR_SPAM, Code.OPENING_DMS_TOO_FAST, Code.SENDING_DISABLED)
    )


def retry_delay(earlier_failures: int) -> Millis:
    return min(FIRST_RETRY_MS << earlier_failures, MAX_RETRY_MS)


class Backoff:
    """Exponential backoff, shared by all the requests of one job."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._failures = clock, 0
        self.until: Millis = 0  # When the present wait ends.

    @property
    def is_waiting(self) -> bool:
        return self._clock.now() < self.until

    def failed(self, at_least: Millis = 0) -> None:
        """Start a wait. A request that fails during a wait does not double it again."""
        if not self.is_waiting:
            self.until = self._clock.now() + retry_delay(self._failures)
            self._failures += 1
        self.until = max(self.until, self._clock.now() + at_least)

    def succeeded(self) -> None:
        self._failures = 0
