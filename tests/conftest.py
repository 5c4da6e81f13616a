"""Fixtures for tests that play: `world`, `alice` and `bob` on simcord, `launch` on loopback."""

import gc
import logging
import os

import pytest

pytest.register_assert_rewrite("tests.support")
collect_ignore = ["browser", "wheel"]  # These are slow, and run only when they are named.


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, because the tests of the real process spend much time waiting."""
    return os.cpu_count() + 1


def pytest_collection_finish():
    """As `mawbound run` does. The collector would otherwise take a twentieth of the time."""
    gc.set_threshold(50_000)
    gc.freeze()


@pytest.fixture
def errors():
    """Every ERROR logged. One that is left in the list fails the test: pop those you expect."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    if records:
        pytest.fail("\n".join(["The bot logged an error:", *map(handler.format, records)]), False)


@pytest.fixture
def settings(tmp_path):
    """The defaults, whatever the environment says. Override this fixture to change one."""
    from bot.settings import Settings

    return Settings.model_construct(database=tmp_path / "mawbound.db")


@pytest.fixture
def _audit_recent_runs(monkeypatch):
    """A run that is found in memory must be the very run that its stored bytes hold."""
    from bot.turns.run_cache import RunCache
    from db.compression import unpack
    from game.state.codec import PROFILE, SAVE

    find, differing = RunCache.find, []

    def audited(self, stored):
        found = find(self, stored)
        if found and found != (SAVE.read(unpack(stored.run.save)), PROFILE.read(stored.profile)):
            differing.append(stored.run.user_id)
        return found

    monkeypatch.setattr(RunCache, "find", audited)
    yield
    assert not differing


@pytest.fixture
async def world(settings, errors, _audit_recent_runs):
    from bot.turns.turns import Refused
    from game.refusals import Refusal
    from tests.support.world import World

    async with World(settings) as world:
        yield world
        # simcord counts all that reaches the error path, and a refusal is an answer.
        raised = [e for e in world.env.errors if not isinstance(e.__cause__, Refusal | Refused)]
    if raised:
        raise ExceptionGroup("The bot raised", raised)


@pytest.fixture
async def alice(world):
    return world.player("alice")


@pytest.fixture
async def bob(world):
    return world.player("bob")


@pytest.fixture
async def loopback():
    """The stand-in in strict mode. A payload that Discord would reject fails the test."""
    from loopback import Loopback

    async with Loopback() as discord:
        yield discord
    assert not discord.violations
    assert not discord.unknown_routes


@pytest.fixture
async def launch(loopback, tmp_path):
    """`await launch(pace=100)` starts `mawbound run`. An ERROR in its log fails the test."""
    from tests.support import process

    bots = []

    async def start(**settings):
        bots.append(await process.launch(loopback, tmp_path, **settings))
        return bots[-1]

    yield start
    for bot in bots:
        assert "ERROR" not in bot.log, bot.log
