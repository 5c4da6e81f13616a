import asyncio
import time
from datetime import UTC, datetime, timedelta

import pytest

from bot.clock import Clock
from bot.sending.connectivity import Connectivity


class Network:
    """A network that holds each question until it is let go."""

    def __init__(self):
        self.time, self.asked, self.clear = datetime(2030, 1, 1, tzinfo=UTC), 0, asyncio.Event()
        self.connectivity = Connectivity(Clock(lambda: self.time), self.ask)

    async def ask(self):
        self.asked += 1
        await self.clear.wait()

    def skip(self, seconds):
        self.time += timedelta(seconds=seconds)


@pytest.fixture
def network():
    return Network()


async def test_a_network_that_swallows_requests_is_doubted_before_it_times_out(network):
    network.skip(31)
    checking = asyncio.create_task(network.connectivity.check())
    await asyncio.sleep(0)
    assert not network.connectivity.may_be_down

    network.skip(4)
    assert network.connectivity.may_be_down

    network.clear.set()
    assert await checking


async def test_the_token_is_tried_however_many_replies_get_through(network):
    network.clear.set()
    for _ in range(65):
        network.skip(1)
        network.connectivity.reply_succeeded(0)
        assert await network.connectivity.check()

    assert network.asked == 2


async def test_until_a_first_answer_no_age_is_trusted_just_after_a_stall(network, monkeypatch):
    def stall(seconds):
        later = time.monotonic() + seconds
        monkeypatch.setattr(time, "monotonic", lambda: later)

    await network.connectivity.check()
    assert network.connectivity.is_age_reliable

    stall(4)
    assert not network.connectivity.is_age_reliable
    await network.connectivity.check()  # The round may run before the commands that waited.
    assert not network.connectivity.is_age_reliable

    network.connectivity.reply_succeeded(-4000)
    assert network.connectivity.is_age_reliable
