"""Grace: no digger (the player's character) may die because the bot was down or its rules changed.

Runs go on in real time, even when players cannot act. So an outage or an update counts only until
the digger has a grace period left to live, and the run's clock is delayed for the rest. A delay is
taken from `row.carry`, the game milliseconds that the run has yet to simulate.
"""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from bot.clock import HOUR_MS, SECOND_MS, Millis
from bot.turns.news import News
from bot.turns.timekeeping import catch_up, wall_time
from db.runs import RunRow
from db.uptime import Outage
from game.core import Game
from game.idle import forecast
from game.lifecycle import hollow
from game.lifecycle.manager import GameManager
from game.units import ceil_div

MIN_GRACE_MS, SPREAD_MS = 12 * HOUR_MS, 2 * HOUR_MS


def grace_of(user_id: int) -> Millis:
    """Return 12 to 14 hours. It varies by player, to spread the deaths that follow an outage."""
    return MIN_GRACE_MS + crc32(user_id.to_bytes(8)) % (SPREAD_MS // SECOND_MS) * SECOND_MS


def delay_for_outages(
    death_at: Millis | None, outages: Sequence[Outage], since: Millis, grace: Millis
) -> Millis:
    """Return how much of the outages must not count, for a run last caught up at `since`."""
    if death_at is None:
        return 0
    delay = 0
    for outage in outages:
        began_at = max(outage.began_at, since)
        life_left = death_at + delay - began_at
        if life_left <= 0:
            break
        length = outage.ended_at - began_at
        counted = min(length, max(0, life_left - grace))
        delay += length - counted
    return delay


def delay_for_update(
    death_at: Millis, old_death_at: Millis | None, now: Millis, grace: Millis
) -> Millis:
    """Return the delay that leaves `grace` to live, or what the old rules left if that is less."""
    alive_until = now + grace if old_death_at is None else min(old_death_at, now + grace)
    return max(0, alive_until - death_at)


def delay_clock(
    row: RunRow, game: Game, now: Millis, outages: Sequence[Outage], *, rules_changed: bool
) -> News:
    """Delay a living digger's clock for grace, before it is caught up. Return news of the delay."""
    saved_death, pace = game.save.forecast.death_at, game.save.clock.pace
    # An expedition to Black Hollow skips game hours when it ends. The grace must outlast them.
    grace = grace_of(row.user_id) + ceil_div(hollow.seconds_owed(game) * SECOND_MS, pace)
    death_at = _simulate_death(row, game, until=now + grace)
    for_outages, for_update = delay_for_outages(death_at, outages, row.caught_up_at, grace), 0
    if rules_changed and death_at is not None:
        old_death_at = None if saved_death is None else wall_time(row, game, saved_death)
        if old_death_at is not None:
            old_death_at += delay_for_outages(old_death_at, outages, row.caught_up_at, grace)
        for_update = delay_for_update(death_at + for_outages, old_death_at, now, grace)
    row.carry -= (for_outages + for_update) * pace
    # On an expedition, the update's delay is taken off the hours to be skipped instead.
    row.carry += hollow.shorten_trip(game, for_update * pace // SECOND_MS) * SECOND_MS
    return News(outage_seconds=for_outages // SECOND_MS, update_seconds=for_update // SECOND_MS)


def give_full_grace(row: RunRow, game: Game, now: Millis) -> None:
    """Delay the clock of a caught-up run so that its digger lives at least the grace period."""
    # This is the same as an update from rules that forecast no death.
    game.save.forecast = replace(game.save.forecast, death_at=None)
    delay_clock(row, game, now, outages=(), rules_changed=True)


def _simulate_death(row: RunRow, game: Game, until: Millis) -> Millis | None:
    """Return when the digger dies, if by `until`. The saved forecast may be stale or too short."""
    game_copy = forecast.copy_of(game)
    game_copy.save.hollow.expedition = None  # An expedition would pause the clock.
    game_copy.save.update_pause()
    row_copy = RunRow(row.user_id, caught_up_at=row.caught_up_at, carry=row.carry)
    catch_up(row_copy, GameManager(game_copy), until)
    return row_copy.fell_at
