import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from db import backups, runs
from db.database import open_database
from db.problem import Problem
from db.runs import RunRow

NOW = datetime(2030, 3, 20, 4, tzinfo=UTC)


async def players_in(path):
    async with open_database(path) as db:
        return [user_id for (user_id,) in await db.search("SELECT user_id FROM runs")]


async def add_player(path, user_id):
    async with open_database(path) as db:
        await db.write(runs.store(RunRow(user_id)))


async def test_a_backup_taken_during_play_is_one_file_holding_one_moment(db, tmp_path):
    await db.write(runs.store(RunRow(1, save=bytes(10_000_000))))
    loop, later_players = asyncio.get_running_loop(), iter(range(2, 100))

    async def play():
        await db.write(runs.store(RunRow(next(later_players))))

    def between_steps():
        asyncio.run_coroutine_threadsafe(play(), loop).result()

    target = tmp_path / "out" / "copy.db"
    await asyncio.to_thread(backups.take, db.path, target, between_steps)

    assert next(later_players) > 3
    assert list(target.parent.iterdir()) == [target]
    assert await players_in(target) == [1]


async def test_a_backup_that_is_given_up_leaves_no_file(db, tmp_path):
    def give_up():
        raise InterruptedError

    with pytest.raises(Problem):
        backups.take(db.path, tmp_path / "out" / "copy.db", give_up)

    assert list((tmp_path / "out").iterdir()) == []


async def test_a_corrupt_database_is_never_passed_off_as_a_backup(path, tmp_path):
    async with open_database(path) as db:
        await db.write(*(runs.store(RunRow(n, save=bytes(3000))) for n in range(1, 60)))
    path.write_bytes(path.read_bytes()[:-20_000] + b"\xff" * 20_000)

    with pytest.raises(Problem, match=f"{path.name} is corrupt"):
        backups.take(path, tmp_path / "out" / "copy.db")
    with pytest.raises(Problem, match=f"{path.name} is corrupt"):
        backups.restore(tmp_path / "out" / "restored.db", path, NOW)

    assert list((tmp_path / "out").glob("*.db")) == []


async def test_restoring_keeps_what_it_replaces(path, tmp_path):
    await add_player(path, 1)
    backups.take(path, tmp_path / "copy.db")
    await add_player(path, 2)

    first = backups.restore(path, tmp_path / "copy.db", NOW)
    second = backups.restore(path, tmp_path / "copy.db", NOW)

    assert await players_in(path) == await players_in(second) == [1]
    assert await players_in(first) == [1, 2]


async def test_a_corrupt_database_can_be_restored_over(path, tmp_path):
    await add_player(path, 1)
    backups.take(path, tmp_path / "copy.db")
    path.write_bytes(b"rubble" * 100)

    kept = backups.restore(path, tmp_path / "copy.db", NOW)

    assert await players_in(path) == [1]
    assert kept.read_bytes() == b"rubble" * 100


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"rubble" * 100, "corrupt")])
async def test_a_bad_backup_is_refused_and_nothing_changes(path, tmp_path, data, cause):
    await add_player(path, 1)
    (tmp_path / "copy.db").write_bytes(data)

    with pytest.raises(Problem, match=cause):
        backups.restore(path, tmp_path / "copy.db", NOW)

    assert await players_in(path) == [1]


async def test_restoring_under_a_running_bot_is_refused(db, tmp_path):
    backups.take(db.path, tmp_path / "copy.db")
    with pytest.raises(Problem, match="Another Mawbound process"):
        backups.restore(db.path, tmp_path / "copy.db", NOW)


def test_fourteen_days_of_backups_are_kept_and_other_files_are_left_alone(path):
    daily = [backups.named(path, NOW - timedelta(days=age), "daily") for age in range(20)]
    keepsake = backups.folder(path) / "2001-01-01 keep me.db"
    keepsake.parent.mkdir()
    for name in [*daily, keepsake]:
        name.touch()

    backups.prune(path, NOW)

    assert set(keepsake.parent.iterdir()) == {*daily[:14], keepsake}


def test_the_last_daily_backup_stays_until_there_is_a_later_one(path):
    older, last = (backups.named(path, NOW - timedelta(days=age), "daily") for age in (40, 30))
    last.parent.mkdir()
    older.touch()
    last.touch()

    backups.prune(path, NOW)

    assert list(last.parent.iterdir()) == [last]
