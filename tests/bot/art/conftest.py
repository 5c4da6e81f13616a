import pytest

from game.content import load_content
from game.lifecycle import new_run
from game.state.profile import Profile
from game.state.save import NewRunInputs
from game.systems.mine import digging


@pytest.fixture
def start():
    """`start()` is a new run with its clock going and nothing dug."""

    def start(terrain=1, challenges=(), content=None):
        seeds = NewRunInputs(terrain, luck=7, uuid="run", timestamp=0, pace=1)
        game = new_run.make_game(Profile(), content or load_content(), seeds)
        new_run.reset_for_new_run(game, seeds, "mason", challenges)
        return game

    return start


@pytest.fixture
def game(start):
    """A few shifts down, with a route planned into rock that nobody has seen."""
    game = start()
    digging.dig(game, shifts=4)
    return game
