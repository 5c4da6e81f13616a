import asyncio
import os
import random
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

import pytest

from db import (
    backups,
    bans,
    boards,
    erasures,
    file,
    player_backups,
    players,
    prizes,
    restoring,
    runs,
    servers,
)
from db.boards import EVERYWHERE, Board, Ranking
from db.database import open_database
from db.errors import Problem
from db.runs import RunRow

NOW = datetime(2030, 3, 20, 4, tzinfo=UTC)


def restore(*arguments, **options):
    return restoring.restore(*arguments, time(4), **options).replaced


async def players_in(path):
    async with open_database(path) as db:
        return await db.search_column("SELECT user_id FROM runs")


async def add_player(path, user_id):
    async with open_database(path) as db:
        await db.write(runs.store(RunRow(user_id)))


async def test_a_backup_taken_during_play_is_one_file_holding_one_moment(db, tmp_path):
    """Each commit during the copy adds a player at both ends of the table."""
    await db.write(*(runs.store(RunRow(1000 + n, save=bytes(5000))) for n in range(1500)))
    loop, commits = asyncio.get_running_loop(), iter(range(1, 100))

    async def play():
        number = next(commits)
        await db.write(runs.store(RunRow(number)), runs.store(RunRow(9000 + number)))

    def between_steps():
        asyncio.run_coroutine_threadsafe(play(), loop).result()

    target = tmp_path / "out" / "copy.db"
    await asyncio.to_thread(backups.take, db.path, target, between_steps)

    assert list(target.parent.iterdir()) == [target]
    copied = await players_in(target)
    first, last = [n for n in copied if n < 1000], [n - 9000 for n in copied if n > 9000]
    assert first == last
    assert next(commits) > len(first) + 10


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
        restore(tmp_path / "out" / "restored.db", path, NOW)

    assert list((tmp_path / "out").glob("*.db")) == []


async def test_restoring_keeps_what_it_replaces(path, tmp_path):
    await add_player(path, 1)
    backups.take(path, tmp_path / "copy.db")
    await add_player(path, 2)

    first = restore(path, tmp_path / "copy.db", NOW)
    second = restore(path, tmp_path / "copy.db", NOW)

    assert await players_in(path) == await players_in(second) == [1]
    assert await players_in(first) == [1, 2]


async def test_what_a_restore_replaces_is_kept_with_no_stray_bytes(path, tmp_path):
    await add_player(path, 1)
    backups.take(path, tmp_path / "copy.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA secure_delete = OFF; CREATE TABLE t AS SELECT 'erased name'")
        db.execute("DROP TABLE t")
    assert b"erased name" in path.read_bytes()

    assert b"erased name" not in restore(path, tmp_path / "copy.db", NOW).read_bytes()


async def test_restoring_too_old_a_backup_first_loses_no_choice_of_privacy(path, tmp_path):
    await add_player(path, 1)
    backups.take(path, too_old := tmp_path / "too_old.db")
    async with open_database(path) as db:
        await db.write(
            runs.store(RunRow(2)), players.store(2, b"{}", private=False, public_name="B")
        )
        backups.take(path, right := tmp_path / "right.db")
        await db.write(players.store(2, b"{}", private=True, public_name=None))
    os.utime(right, (0, 0))

    for backup in too_old, right:
        restore(path, backup, NOW)

    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT private, public_name FROM players").fetchall() == [(1, None)]


async def test_a_restore_over_an_older_database_keeps_track_of_its_prize_role(path, tmp_path):
    async with open_database(path) as db:
        backups.take(path, tmp_path / "copy.db")
        await db.write(*prizes.set_role(7, 500), prizes.set_held(7, (1, 500)))
        await db.write(("DROP TABLE former_prize_holders", ()))

    restore(path, tmp_path / "copy.db", NOW)

    async with open_database(path) as db:
        assert await prizes.former_holders(db, 7) == [(1, 500)]


@pytest.mark.parametrize("schema", range(1, len(file.MIGRATIONS) + 1))
async def test_a_backup_of_any_schema_brings_nobody_back_onto_a_board(path, tmp_path, schema):
    stays, hidden, banned, erased = everyone = range(0x1122334455667701, 0x1122334455667705)
    with closing(sqlite3.connect(path)) as old, old:
        old.executescript("".join(script.read_text("utf-8") for script in file.MIGRATIONS[:schema]))
        old.execute(f"PRAGMA application_id = {file.APPLICATION_ID}")
        old.execute(f"PRAGMA user_version = {schema}")
        for user_id in everyone:
            old.execute(*runs.store(RunRow(user_id)))
            for scope in EVERYWHERE, 7:
                best = "INSERT INTO bests VALUES (?, ?, 1, 'days', '', 5, 0, 0, '', 'Sigrun', 1)"
                old.execute(best, (user_id, scope))
    backups.take(path, backup := tmp_path / "copy.db")
    async with open_database(path) as db:
        await db.write(*servers.set_hidden(hidden, 7, hidden=True))
        await db.write(*bans.set_banned(banned, EVERYWHERE, banned=True))
        await erasures.erase(db, erased, now=1)

    restore(path, backup, NOW)

    assert erased.to_bytes(8) not in path.read_bytes()
    if schema < 20:  # The version that wrote the backup ranks players by these counts.
        with closing(sqlite3.connect(path)) as old:
            counted = "SELECT scope, players FROM tallies WHERE players ORDER BY scope"
            actual = "SELECT scope, count(*) FROM bests GROUP BY scope ORDER BY scope"
            assert old.execute(counted).fetchall() == old.execute(actual).fetchall()
    async with open_database(path) as db:
        for scope, expected in (EVERYWHERE, [stays, hidden]), (7, [stays]):
            page = await boards.page(db, Ranking(scope, 1, Board.DAYS), 0)
            assert [row.user_id for row in page.rows] == expected


async def test_a_corrupt_database_can_be_restored_over(path, tmp_path):
    await add_player(path, 1)
    backups.take(path, tmp_path / "copy.db")
    path.write_bytes(b"rubble" * 100)

    kept = restore(path, tmp_path / "copy.db", NOW)

    assert await players_in(path) == [1]
    assert kept.read_bytes() == b"rubble" * 100


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"rubble" * 100, "corrupt")])
async def test_a_bad_backup_is_refused_and_nothing_changes(path, tmp_path, data, cause):
    await add_player(path, 1)
    (tmp_path / "copy.db").write_bytes(data)

    with pytest.raises(Problem, match=cause):
        restore(path, tmp_path / "copy.db", NOW)

    assert await players_in(path) == [1]


async def test_restoring_under_a_running_bot_is_refused(db, tmp_path):
    backups.take(db.path, tmp_path / "copy.db")
    with pytest.raises(Problem, match="Another Mawbound process"):
        restore(db.path, tmp_path / "copy.db", NOW)


def test_fourteen_days_of_backups_are_kept_and_other_files_are_left_alone(path):
    daily = [backups.path_for(path, NOW - timedelta(days=age), "daily") for age in range(20)]
    keepsake = backups.folder(path) / "2001-01-01 keep me.db"
    keepsake.parent.mkdir()
    for name in [*daily, keepsake]:
        name.touch()

    backups.prune(path, NOW)

    assert set(keepsake.parent.iterdir()) == {*daily[:14], keepsake}


def tick(path, when):
    """As the daily tick does it. Gives the backups that are left."""
    backups.folder(path).mkdir(exist_ok=True)
    backups.prune(path, when)
    backups.path_for(path, when, "daily").write_text("a backup")
    backups.prune(path, when)
    return set(backups.folder(path).iterdir())


@pytest.mark.parametrize("jump", [365, -365, 20, 5, -20])
def test_a_wrong_date_costs_one_days_backups_and_keeps_none_for_ever(path, jump):
    for age in reversed(range(20)):
        before = tick(path, NOW - timedelta(days=age))
    wrong = NOW + timedelta(days=jump)

    assert before - tick(path, wrong) == {min(before)}

    days = [NOW + timedelta(days=n) for n in range(1, 15)]
    for day in days:
        left = tick(path, day)
        assert len(left) >= 13
    assert left == {backups.path_for(path, day, "daily") for day in days}


def test_a_backup_that_an_earlier_version_dated_ahead_expires_too(path):
    backups.folder(path).mkdir()
    (ahead := backups.path_for(path, NOW + timedelta(days=365), "daily")).touch()

    for day in range(14):
        left = tick(path, NOW + timedelta(days=day))

    assert ahead not in left


def test_no_backup_expires_while_no_new_one_can_be_taken(path):
    kept = tick(path, NOW)
    for day in range(40):
        backups.prune(path, NOW + timedelta(days=day))

    assert set(backups.folder(path).iterdir()) == kept


def test_the_backup_to_restore_is_the_last_one_taken_whatever_its_date(path):
    tick(path, NOW + timedelta(days=365))
    tick(path, NOW)
    backups.path_for(path, NOW + timedelta(hours=1), "replaced").write_text("rubble")

    with pytest.raises(Problem, match=backups.path_for(path, NOW, "daily").name):
        backups.refuse_if_backups_exist(path)


@pytest.fixture
async def ends_in_a_save(path, tmp_path):
    """A backup with no checksum, whose last pages are one value, which SQLite does not check."""
    async with open_database(path) as db:
        await db.write(runs.store(RunRow(1, save=b"x" * 30_000)))
    shutil.copy(path, tmp_path / "copy.db")
    await add_player(path, 2)
    return tmp_path / "copy.db"


@pytest.mark.parametrize("lost", [1, 100, 4096, 8192])
@pytest.mark.parametrize("filler", [b"", b"\0"], ids=["cut", "zeroed"])
async def test_a_backup_that_lost_its_end_is_refused(path, ends_in_a_save, lost, filler):
    ends_in_a_save.write_bytes(ends_in_a_save.read_bytes()[:-lost] + filler * lost)
    before = path.read_bytes()

    with pytest.raises(Problem, match=r"(?s)copy.db is corrupt.*Choose another backup"):
        restore(path, ends_in_a_save, NOW)

    assert path.read_bytes() == before


async def test_a_backup_with_a_zeroed_save_can_be_restored_on_purpose(path, ends_in_a_save):
    ends_in_a_save.write_bytes(ends_in_a_save.read_bytes()[:-100] + bytes(100))
    restore(path, ends_in_a_save, NOW, accept_damage=True)
    assert await players_in(path) == [1]


async def test_a_backup_is_refused_whichever_bit_has_changed(path, tmp_path):
    await add_player(path, 1)
    backups.take(path, copy := tmp_path / "copy.db")
    whole, chance = copy.read_bytes(), random.Random(1)

    for place in 0, len(whole) - 1, *chance.sample(range(len(whole)), 298):
        changed = whole[place] ^ 1 << chance.randrange(8)
        copy.write_bytes(whole[:place] + bytes([changed]) + whole[place + 1 :])
        with pytest.raises(Problem, match="it was changed"):
            restore(path, copy, NOW)
    with pytest.raises(Problem, match="it was changed"):
        player_backups.read(copy, 1)


@pytest.mark.parametrize("lost", [1, 31, 33, 32 + 4096])
async def test_a_backup_with_a_checksum_is_refused_when_cut_short(path, tmp_path, lost):
    await add_player(path, 1)
    backups.take(path, copy := tmp_path / "copy.db")
    copy.write_bytes(copy.read_bytes()[:-lost])

    with pytest.raises(Problem, match="is corrupt"):
        restore(path, copy, NOW)


async def test_a_backup_that_was_copied_into_place_by_hand_is_a_sound_database(path, tmp_path):
    await add_player(path, 1)
    backups.take(path, by_hand := tmp_path / "by_hand.db")
    await add_player(by_hand, 2)

    restore(path, by_hand, NOW)

    assert await players_in(path) == [1, 2]


async def test_restoring_keeps_the_commits_that_a_killed_bot_left_in_the_log(db, tmp_path):
    backups.take(db.path, tmp_path / "copy.db")
    await db.write(runs.store(RunRow(1)))
    killed = tmp_path / "killed.db"
    for suffix in "", "-wal":
        shutil.copy(f"{db.path}{suffix}", f"{killed}{suffix}")

    kept = restore(killed, tmp_path / "copy.db", NOW)

    assert (await players_in(killed), await players_in(kept)) == ([], [1])


@pytest.mark.skipif(not Path("/dev/shm").is_mount(), reason="No second disk.")
async def test_the_backups_folder_may_be_on_another_disk(path):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as elsewhere:
        backups.folder(path).symlink_to(elsewhere)
        await add_player(path, 1)
        backups.take(path, copy := backups.path_for(path, NOW, "manual"))
        await add_player(path, 2)

        kept = restore(path, copy, NOW)

        assert (await players_in(path), await players_in(kept)) == ([1], [1, 2])


async def test_a_backup_is_for_the_host_alone_and_needs_no_log(db, tmp_path):
    backups.take(db.path, copy := tmp_path / "copy.db")

    assert {stored.stat().st_mode & 0o077 for stored in (db.path, copy)} == {0}
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)
