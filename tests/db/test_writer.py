import asyncio
import sqlite3
from contextlib import closing

import pytest

from db import runs, servers
from db.database import open_database
from db.runs import RunRow
from db.writer import NotSaved
from tests.support.storage import limit_pages


async def stored_ids(db):
    return await db.search_column("SELECT user_id FROM runs")


async def test_one_failed_write_does_not_fail_those_that_share_its_commit(db):
    half_good = [runs.store(RunRow(2)), runs.store(RunRow(2**63))]

    outcomes = await asyncio.gather(
        db.write(runs.store(RunRow(1))),
        db.write(*half_good),
        db.write(runs.store(RunRow(3))),
        return_exceptions=True,
    )

    assert [type(outcome) for outcome in outcomes] == [type(None), OverflowError, type(None)]
    assert await stored_ids(db) == [1, 3]


async def test_writes_that_share_a_commit_each_keep_their_own_order(db):
    def erase(user_id):
        return "DELETE FROM runs WHERE user_id = ?", (user_id,)

    await asyncio.gather(
        db.write(runs.store(RunRow(1)), erase(1)), db.write(erase(2), runs.store(RunRow(2)))
    )

    assert await stored_ids(db) == [2]


async def test_a_run_read_before_a_later_change_cannot_overwrite_it(db):
    await db.write(runs.store(RunRow(1, save=b"first")))
    await db.write(runs.store(RunRow(1, revision=1, save=b"second")))

    with pytest.raises(sqlite3.IntegrityError):
        await db.write(runs.store(RunRow(1, revision=1, save=b"stale")))

    assert (await runs.read(db, 1)).run.save == b"second"


async def test_a_full_disk_keeps_the_old_state_and_writing_resumes_when_there_is_room(db):
    await db.write(runs.store(RunRow(1, save=b"old")))
    large = runs.store(RunRow(1, revision=1, save=bytes(1_000_000)))
    await limit_pages(db, 1)

    with pytest.raises(NotSaved, match="full"):
        await db.write(large)
    assert (await runs.read(db, 1)).run.save == b"old"

    await limit_pages(db, 1000000)
    await db.write(large)
    assert len((await runs.read(db, 1)).run.save) == 1_000_000


async def test_a_waiter_that_is_cancelled_leaves_the_others_unharmed(db):
    impatient, patient = db.write(runs.store(RunRow(1))), db.write(runs.store(RunRow(2)))
    impatient.cancel()

    await patient

    assert await stored_ids(db) == [1, 2]


async def test_closing_waits_for_the_writes_under_way(path):
    async with open_database(path) as db:
        db.write(runs.store(RunRow(1)))

    async with open_database(path) as db:
        assert await stored_ids(db) == [1]


async def test_the_log_is_backlogged_only_while_a_backup_holds_it_up(db, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM runs").fetchall()
        await db.write(runs.store(RunRow(1, save=bytes(20 * 2**20))))
        assert db.is_backlogged()

    for user_id in 2, 3:  # One commit empties the log, and the next cuts the file back.
        await db.write(runs.store(RunRow(user_id)))

    assert not db.is_backlogged()


async def test_writes_that_share_a_commit_apply_in_the_order_given(db):
    def hide(user_id, *choices):
        return [db.write(*servers.set_hidden(user_id, 9, hidden=choice)) for choice in choices]

    await asyncio.gather(*hide(1, True, False), *hide(2, False, True), *hide(3, True, False, True))
    assert await servers.hidden_ids(db, 9) == [2, 3]

    failing = ("INSERT INTO nowhere DEFAULT VALUES", ())
    writes = [*hide(2, True), db.write(failing), *hide(2, False), *hide(1, False, True)]
    await asyncio.gather(*writes, return_exceptions=True)
    assert await servers.hidden_ids(db, 9) == [1, 3]


async def test_a_commit_is_flushed_through_the_drives_own_cache(db):
    writing = db._writer._connection
    assert writing.execute("PRAGMA synchronous").fetchone() == (2,)
    assert writing.execute("PRAGMA fullfsync").fetchone() == (1,)
