"""What is erased is gone from the disk, and not only from the tables."""

import asyncio
import random
import sqlite3
from contextlib import closing

import pytest

from db import backups, erasures, players, runs, servers, uptime, writer
from db.boards import Best, Board, record_best
from db.database import open_database
from db.runs import RunRow

ALICE, BOB, SERVER = 0x1122334455667788, 0x1020304050607080, 0x0A0B0C0D0E0F0102


async def play(db, user_id, name, days):
    for revision in range(3):
        await db.write(runs.store(RunRow(user_id, revision, save=name.encode() * 2000)))
    best = Best(1, Board.DAYS, "", days, 0, "run", name, 1)
    await db.write(*servers.record_member(user_id, SERVER, name, 0), record_best(user_id, 0, best))


def on_disk(db):
    return b"".join(part.read_bytes() for part in db.path.parent.glob(f"{db.path.name}-wal")) + (
        db.path.read_bytes()
    )


@pytest.mark.parametrize("rebuilt_up_to", [2**30, 0], ids=["small file", "large file"])
async def test_a_forgotten_player_is_in_neither_the_file_nor_its_log(
    db, monkeypatch, rebuilt_up_to
):
    monkeypatch.setattr(writer, "VACUUM_UP_TO_BYTES", rebuilt_up_to)
    await play(db, ALICE, "Alice", days=7)
    await play(db, BOB, "Bob", days=3)
    assert ALICE.to_bytes(8) in on_disk(db)

    await erasures.erase(db, ALICE, 0)

    assert b"Alice" not in on_disk(db)
    assert ALICE.to_bytes(8) not in on_disk(db)
    assert await db.search_column("SELECT DISTINCT user_id FROM bests") == [BOB]


async def test_the_daily_tick_keeps_its_place_but_not_the_id_of_one_who_is_erased(db):
    await play(db, ALICE, "Alice", days=7)
    await play(db, BOB, "Bob", days=3)
    tick = uptime.Tick("2030-01-01", 0, last_user_id=ALICE)
    await db.write(uptime.store_tick(tick))

    await erasures.erase(db, ALICE, 0)
    await db.write(uptime.store_tick(tick._replace(date="2030-01-02")))  # as if still under way

    assert ALICE.to_bytes(8) not in on_disk(db)
    assert await db.search_column("SELECT last_user_id FROM ticks") == [BOB, BOB]


async def test_a_backup_under_way_delays_the_erasure_and_no_command(db, monkeypatch):
    monkeypatch.setattr(writer, "SCRUB_RETRY_SECONDS", 0.01)
    await play(db, ALICE, "Alice", days=7)
    with closing(sqlite3.connect(db.path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM runs").fetchall()
        async with asyncio.timeout(4):
            await erasures.erase(db, ALICE, 0)
        assert b"Alice" in on_disk(db)

    async with asyncio.timeout(10):
        while b"Alice" in on_disk(db):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_server_that_removes_the_bot_leaves_no_trace(db):
    await play(db, ALICE, "Alice", days=7)
    await db.write(servers.set_private(SERVER, private=True))
    await db.write(*servers.set_hidden(BOB, SERVER, hidden=True))

    await db.write(*servers.forget(SERVER))

    assert SERVER.to_bytes(8) not in on_disk(db)
    assert await db.search_column("SELECT count(*) FROM servers") == [0]


def as_row_id(number):
    """SQLite's varint of nine bytes, in which `runs` and `players` hold a user's id."""
    return bytes([*(0x80 | number >> 8 + 7 * n & 0x7F for n in reversed(range(8))), number & 0xFF])


def ids_in(data, ids):
    return [who for who in ids if who.to_bytes(8) in data or as_row_id(who) in data]


async def crowd(db):
    """Enough players that pages are split and shuffled, of whom the first 100 are then erased."""
    chance = random.Random(1)
    ids = [chance.randrange(10**17, 10**18) for _ in range(300)]
    await asyncio.gather(*(play(db, who, "x", chance.randrange(99)) for who in ids))
    await asyncio.gather(*(db.write(*players.delete(who), writer.SCRUB) for who in ids[:100]))
    return ids


async def test_no_stray_copy_is_left_in_a_small_file(db):
    ids = await crowd(db)
    assert ids_in(on_disk(db), ids) == ids[100:]


async def test_a_large_file_is_never_vacuumed_and_its_stray_copies_reach_no_backup(
    db, tmp_path, monkeypatch
):
    monkeypatch.setattr(writer, "VACUUM_UP_TO_BYTES", 0)
    statements = []
    db._writer._connection.set_trace_callback(statements.append)
    ids = await crowd(db)
    await db.write(writer.SCRUB_AGAIN)
    backups.take(db.path, copy := tmp_path / "copy.db")

    assert "VACUUM" not in statements
    assert ids_in(on_disk(db), ids[:100]), "there were no stray copies to leave out"
    assert ids_in(copy.read_bytes(), ids) == ids[100:]


async def test_data_forget_clears_the_disk_and_writes_nowhere_else(
    loopback, launch, settings, tmp_path_factory, monkeypatch
):
    alice = loopback.user("alice_of_the_deep", loopback.guild("village"))
    async with open_database(settings.database) as db:  # More than SQLite's cache can hold.
        await db.write(runs.store(RunRow(BOB, state="fallen", save=b"x" * 6_000_000)))
    monkeypatch.setenv("SQLITE_TMPDIR", str(temporary := tmp_path_factory.mktemp("temporary")))
    untouched = temporary.stat().st_mtime_ns
    await launch()
    await alice.command("dig")

    def traces():
        data = b"".join(p.read_bytes() for p in settings.database.parent.glob("mawbound.db*"))
        return b"alice_of_the_deep" in data, alice.id.to_bytes(8) in data

    assert traces() == (True, True)
    question = await alice.command("data forget")
    assert "digest of your id" in question.text
    await alice.click(question, "Erase everything")
    await loopback.until(lambda: traces() == (False, False))
    assert temporary.stat().st_mtime_ns == untouched
