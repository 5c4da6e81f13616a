import time
from datetime import UTC, datetime, timedelta

import pytest

from bot.clock import HOUR_MS, SECOND_MS, Clock


class System:
    """A system clock that can be set, beside the monotonic one that cannot."""

    def __init__(self):
        self.wall, self.monotonic = datetime(2030, 1, 1, tzinfo=UTC), 0.0

    def wait(self, hours):
        self.monotonic += hours * 3600
        self.set_by(hours)

    def set_by(self, hours):
        self.wall += timedelta(hours=hours)


@pytest.fixture
def system(monkeypatch):
    system = System()
    monkeypatch.setattr(time, "monotonic", lambda: system.monotonic)
    return system


def test_a_clock_set_back_freezes_nobody_and_putting_it_right_pays_nothing_twice(system):
    clock = Clock(lambda: system.wall)
    start = clock.now()

    system.set_by(-10)
    assert clock.now() == start
    system.wait(1)
    assert clock.now() == start + HOUR_MS
    system.set_by(+10)
    assert clock.now() == start + HOUR_MS
    system.wait(1)
    assert clock.now() == start + 2 * HOUR_MS


def test_times_are_shown_by_the_system_clock_after_it_was_set_back(system):
    clock = Clock(lambda: system.wall)
    clock.now()
    system.set_by(-10)

    assert clock.unix(clock.now() + HOUR_MS) == system.wall.timestamp() + HOUR_MS // SECOND_MS


def test_time_spent_down_still_counts_while_the_system_clock_is_behind(system):
    before = Clock(lambda: system.wall)
    before.now()
    system.set_by(-10)
    last = before.now()
    system.wait(1)

    after = Clock(lambda: system.wall)
    after.resume(last, before.lead)

    assert after.now() == last + HOUR_MS


def test_a_clock_set_back_while_the_bot_was_down_takes_no_time_away(system):
    last = Clock(lambda: system.wall).now()
    system.set_by(-10)

    after = Clock(lambda: system.wall)
    after.resume(last, lead=0)
    system.wait(1)

    assert after.now() == last + HOUR_MS
