"""How long a run's clock is held, so that neither an outage nor an update ever kills."""

from collections.abc import Sequence

from bot.clock import HOUR_MS, Millis
from db.uptime import Outage

GRACE = 12 * HOUR_MS


def held_for_outages(death_at: Millis | None, outages: Sequence[Outage], since: Millis) -> Millis:
    """The part of the outages that is not credited, for a run last caught up at `since`.

    With R left to live as an outage begins, it is credited `min(outage, max(0, R - GRACE))`.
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
        held += length - min(length, max(0, left - GRACE))
    return held


def held_for_update(death_at: Millis | None, promised_at: Millis | None, now: Millis) -> Millis:
    """Enough to leave `GRACE`, or what the old rules promised if that was less."""
    if death_at is None:
        return 0
    owed_until = now + GRACE if promised_at is None else min(promised_at, now + GRACE)
    return max(0, owed_until - death_at)
