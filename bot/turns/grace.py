"""How long a run's clock is held, so that neither an outage nor an update ever kills."""

from collections.abc import Sequence
from zlib import crc32

from bot.clock import HOUR_MS, SECOND_MS, Millis
from db.uptime import Outage

LEAST_GRACE, SPREAD = 12 * HOUR_MS, 2 * HOUR_MS


def grace_of(user_id: int) -> Millis:
    """Spread out, so that an outage does not bring everyone's warning and death to one second."""
    return LEAST_GRACE + crc32(user_id.to_bytes(8)) % (SPREAD // SECOND_MS) * SECOND_MS


def held_for_outages(
    death_at: Millis | None, outages: Sequence[Outage], since: Millis, grace: Millis
) -> Millis:
    """The part of the outages that is not credited, for a run last caught up at `since`.

    With R left to live as an outage begins, it is credited `min(outage, max(0, R - grace))`.
    """
    if death_at is None:
        return 0
    held = 0
    for outage in outages:
        began_at = max(outage.began_at, since)
        left = death_at + held - began_at
        if left <= 0:
            break
        length = outage.ended_at - began_at
        held += length - min(length, max(0, left - grace))
    return held


def held_for_update(
    death_at: Millis | None, promised_at: Millis | None, now: Millis, grace: Millis
) -> Millis:
    """Enough to leave `grace`, or what the old rules promised if that was less."""
    if death_at is None:
        return 0
    owed_until = now + grace if promised_at is None else min(promised_at, now + grace)
    return max(0, owed_until - death_at)
