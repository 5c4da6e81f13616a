import asyncio
import time
from datetime import UTC, datetime, timedelta

import pytest

from bot.clock import Clock
from bot.sending.reach import Reach


class Line:
    """A network that holds each question until it is let go."""

    def __init__(self):
        self.time, self.asked, self.clear = datetime(2030, 1, 1, tzinfo=UTC), 0, asyncio.Event()
        self.reach = Reach(Clock(lambda: self.time), self.ask)

    async def ask(self):
        self.asked += 1
        await self.clear.wait()

    def skip(self, seconds):
        self.time += timedelta(seconds=seconds)


@pytest.fixture
def line():
    return Line()


async def test_a_network_that_swallows_requests_is_doubted_before_it_times_out(line):
    line.skip(31)
    checking = asyncio.create_task(line.reach.check())
    await asyncio.sleep(0)
    assert not line.reach.is_doubtful

    line.skip(4)
    assert line.reach.is_doubtful

    line.clear.set()
    assert await checking


async def test_the_token_is_tried_however_many_replies_get_through(line):
    line.clear.set()
    for _ in range(65):
        line.skip(1)
        line.reach.answered(0)
        assert await line.reach.check()

    assert line.asked == 2


async def test_until_a_first_answer_no_age_is_trusted_just_after_a_stall(line, monkeypatch):
    def stall(seconds):
        later = time.monotonic() + seconds
        monkeypatch.setattr(time, "monotonic", lambda: later)

    await line.reach.check()
    assert line.reach.knows_ages

    stall(4)
    assert not line.reach.knows_ages
    await line.reach.check()  # The round may run before the commands that waited.
    assert not line.reach.knows_ages

    line.reach.answered(-4000)
    assert line.reach.knows_ages
