import pytest


@pytest.fixture
async def probed(settings, errors, monkeypatch):
    """Here the clock moves only when a test moves it, and errors are the bot's own to answer."""
    from tests.support.probe import ProbedWorld
    from tests.support.world import Player

    monkeypatch.setattr(Player, "seconds_per_move", 0)
    async with ProbedWorld(settings) as world:
        yield world
