import pytest

from bot.turns.open_run import OpenRun
from bot.turns.run_cache import RunCache
from db.runs import RunRow, StoredPlayer
from game.state.codec import PROFILE, SAVE
from tests.support.games import late


@pytest.fixture
def loads(monkeypatch):
    """Each time that a stored run is parsed."""
    loaded, load = [], OpenRun.load
    monkeypatch.setattr(OpenRun, "load", lambda *given: loaded.append(given) or load(*given))
    return loaded


def stored(user_id, game):
    row = RunRow(user_id, save=SAVE.dump(game.save))
    return StoredPlayer.new(user_id, 0)._replace(run=row, profile=PROFILE.dump(game.profile))


def keep(cache, user_id, game):
    documents = stored(user_id, game)
    cache.put(user_id, game, documents.run.save, documents.profile)


async def test_a_visit_parses_its_run_once(world, alice, loads):
    await alice.command("dig")
    await world.restart()

    for name in "gather", "status", "inventory", "dig":
        await alice.command(name)

    assert len(loads) == 1


async def test_a_run_that_was_stored_by_other_means_is_read_again(world, alice):
    await alice.command("dig")
    game = late()

    await alice.plant(game)

    assert (await alice.game()).run.days_survived == game.run.days_survived > 0


def test_nothing_done_to_a_found_run_reaches_the_one_that_is_kept():
    cache, game = RunCache(), late()
    keep(cache, 1, game)
    documents = stored(1, game)

    save, profile = cache.find(documents)
    save.inventory.clear()
    profile.settings.private_replies = True

    assert stored(1, game) == documents
    assert cache.find(documents) == (game.save, game.profile)


def test_the_player_who_left_first_makes_room():
    game = late()
    size = len(SAVE.dump(game.save)) + len(PROFILE.dump(game.profile))
    cache = RunCache(max_bytes=2 * size)

    for user_id in 1, 2, 1, 3:
        keep(cache, user_id, game)

    assert [bool(cache.find(stored(user_id, game))) for user_id in (1, 2, 3)] == [1, 0, 1]


async def test_an_erased_player_leaves_nothing_in_memory(world, alice):
    await alice.command("dig")
    assert alice.id in world.bot.turns._cache._entries

    await world.bot.turns.erase_player(alice.id)

    assert not world.bot.turns._cache._entries
