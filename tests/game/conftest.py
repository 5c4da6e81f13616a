import pytest

from tests.support.games import at_peace


@pytest.fixture
def game():
    """40 souls, 1,000 each of food and water in store, and no Maw in sight."""
    return at_peace()
