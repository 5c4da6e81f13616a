"""The bot started again on a backup, or on a database that is gone or has grown."""

import pytest

from db import backups, restoring, runs
from db.database import open_database
from db.runs import RunRow
from tests.support.probe import plain


@pytest.fixture
def world(probed):
    return probed


async def restore(world, backup):
    await world.bot.close()
    restoring.restore(world.settings.database, backup, world.env.now(), world.settings.daily_tick)
    await world.restart()
    await world.bot.jobs.run_now()


@pytest.fixture
async def before_the_tick(world, alice, tmp_path):
    """A backup that holds a death which no chronicle has told yet."""
    await world.bot.jobs.run_now()
    await world.bot.servers.set_chronicle(world.guild.id, world.channel.id, plain("test"))
    await world.begin(alice, hours_to_live=1)
    await world.skip_hours(2)
    backups.take(world.settings.database, tmp_path / "copy.db")
    return tmp_path / "copy.db"


async def chronicles(world):
    return len(await world.posts_in(world.channel)) - 1


@pytest.mark.parametrize("hours_later", [3, 72])
@pytest.mark.parametrize("daily", [True, False], ids=["daily", "manual"])
async def test_a_restore_repeats_no_chronicle(world, before_the_tick, daily, hours_later):
    await world.skip_hours(hours_later)
    [of_the_tick] = backups.folder(world.settings.database).glob("2026-01-01*")
    assert await chronicles(world) == 1

    await restore(world, of_the_tick if daily else before_the_tick)
    await world.skip_days(1)

    assert await chronicles(world) == 1


async def test_news_that_was_never_told_outlives_a_restore(world, before_the_tick):
    await restore(world, before_the_tick)
    await world.skip_hours(3)

    assert await chronicles(world) == 1


async def test_the_real_process_will_not_start_afresh_beside_backups(launch, gone):
    with pytest.raises(RuntimeError, match="exit code 1") as raised:
        await launch(database=gone)

    assert "mawbound restore" in str(raised.value)
    assert not gone.exists()


@pytest.fixture
async def gone(tmp_path):
    path = tmp_path / "gone.db"
    async with open_database(path) as db:
        await db.write(runs.store(RunRow(1)))
    backups.take(path, backups.folder(path) / "2030-01-01T040000-daily.db")
    path.unlink()
    return path


async def test_play_goes_on_when_every_table_gains_a_column(world, alice, before_the_tick):
    sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    for (table,) in await world.rows(sql):
        await world.bot.db.write((f"ALTER TABLE {table} ADD COLUMN novelty INTEGER", ()))

    await world.restart()
    await alice.command("carryon")
    await alice.command("dig")
    await world.skip_days(1)

    assert "alice" in (await alice.command("top", board="tiles")).text
    assert await chronicles(world) == 1


async def test_a_restore_brings_back_nobody_who_has_erased_their_data(world, alice, bob, tmp_path):
    for player in alice, bob:
        await world.begin(player)
    backups.take(world.settings.database, backup := tmp_path / "copy.db")
    await world.bot.turns.forget(alice.id)

    for _ in range(2):
        await restore(world, backup)
        assert await world.rows("SELECT DISTINCT user_id FROM members") == [(bob.id,)]
        assert await alice.game() is None
