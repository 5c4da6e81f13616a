import pytest

from db.database import open_database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.db"


@pytest.fixture
async def db(path):
    async with open_database(path) as database:
        yield database
