"""Between the wall clock and a run's own. No fraction of a second is ever dropped."""

from collections.abc import Sequence
from dataclasses import replace

from bot.clock import SECOND_MS, Millis
from bot.turns.grace import grace_of, held_for_outages, held_for_update
from bot.turns.news import News
from db.runs import RunRow
from db.uptime import Outage
from game.core import Game
from game.idle import forecast
from game.lifecycle import hollow
from game.lifecycle.manager import GameManager
from game.units import ceil_div


def wall_time(row: RunRow, game: Game, moment: int) -> Millis:
    """When the run's clock reaches `moment`, if nothing stops it."""
    clock = game.save.clock
    return row.caught_up_at + ceil_div((moment - clock.seconds) * SECOND_MS - row.carry, clock.pace)


def catch_up(row: RunRow, manager: GameManager, now: Millis) -> None:
    """Simulate the time that is owed. If the digger falls, `row.fell_at` is the very moment."""
    game, elapsed = manager.game, max(0, now - row.caught_up_at)
    row.caught_up_at += elapsed
    if not manager.is_running:
        return
    clock = game.save.clock
    row.carry += elapsed * clock.pace
    if row.carry >= SECOND_MS:
        before = clock.seconds
        manager.catch_up(row.carry // SECOND_MS)
        if game.run.is_dead:
            row.carry -= (clock.seconds - before) * SECOND_MS
            row.fell_at, row.carry = wall_time(row, game, clock.seconds), 0
        else:
            row.carry %= SECOND_MS


def hold(
    row: RunRow, game: Game, now: Millis, outages: Sequence[Outage], *, rules_changed: bool
) -> News:
    """Hold a living digger's clock as far as the grace asks. It comes before the catch-up."""
    promised, pace = game.save.forecast.death_at, game.save.clock.pace
    # The hours of a trip in Black Hollow pass at once, so the grace starts where they end.
    grace = grace_of(row.user_id) + ceil_div(hollow.seconds_owed(game) * SECOND_MS, pace)
    fated = _death_by(row, game, now + grace)
    held = held_for_outages(fated, outages, row.caught_up_at, grace)
    longer = 0
    if rules_changed and fated is not None:
        promised_at = None if promised is None else wall_time(row, game, promised)
        if promised_at is not None:
            promised_at += held_for_outages(promised_at, outages, row.caught_up_at, grace)
        longer = held_for_update(fated + held, promised_at, now, grace)
    row.carry -= (held + longer) * pace
    row.carry += hollow.excuse(game, longer * pace // SECOND_MS) * SECOND_MS
    return News(outage_seconds=held // SECOND_MS, update_seconds=longer // SECOND_MS)


def give_grace(row: RunRow, game: Game, now: Millis) -> None:
    """Hold the clock of a run that is caught up, as far as it takes to leave it its grace."""
    # As after an update of rules that had promised no death at all.
    game.save.forecast = replace(game.save.forecast, death_at=None)
    hold(row, game, now, outages=(), rules_changed=True)


def _death_by(row: RunRow, game: Game, limit: Millis) -> Millis | None:
    """Found on a copy, since the saved forecast may be of other rules or see too short a way."""
    ahead = forecast.copy_of(game)
    ahead.save.hollow.expedition = None
    ahead.save.settle_pause()
    copy = RunRow(row.user_id, caught_up_at=row.caught_up_at, carry=row.carry)
    catch_up(copy, GameManager(ahead), limit)
    return copy.fell_at
