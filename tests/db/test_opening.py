import errno
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db import backups, file, runs
from db.database import open_database
from db.errors import Problem
from db.runs import RunRow
from game.state.upgrades import SAVE_VERSION


def execute(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
async def used(path):
    async with open_database(path) as db:
        await db.write(*(runs.store(RunRow(n, save=bytes(3000))) for n in range(1, 60)))
    return path


async def assert_refused_untouched(path, cause):
    before = path.read_bytes()
    with pytest.raises(Problem, match=cause):
        async with open_database(path):
            pass
    assert path.read_bytes() == before


async def test_a_second_process_is_refused_until_the_first_lets_go(path):
    async with open_database(path):
        await assert_refused_untouched(path, "Another Mawbound process")
    async with open_database(path) as db:
        assert await db.look_up_value("PRAGMA journal_mode") == "wal"


async def test_a_database_from_a_newer_version_is_refused_untouched(used):
    execute(used, f"PRAGMA user_version = {len(file.MIGRATIONS) + 1}")
    await assert_refused_untouched(used, "newer version")


async def test_another_programs_database_is_refused_untouched(path):
    execute(path, "CREATE TABLE recipes (name)")
    execute(path, "PRAGMA user_version = 99")
    await assert_refused_untouched(path, "another program")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database at all" * 50,
        lambda data: data[: len(data) // 2],
        lambda data: data[:-20_000] + b"\xff" * 20_000,
        lambda data: data[:-100],
    ],
    ids=["overwritten", "cut short", "bad pages", "its last bytes gone"],
)
async def test_a_corrupt_file_is_refused_untouched(used, damage):
    used.write_bytes(damage(used.read_bytes()))
    await assert_refused_untouched(used, "corrupt")


async def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(Problem, match=r"Cannot write to the folder .*taken"):
        async with open_database(tmp_path / "taken" / "game.db"):
            pass


@pytest.fixture
def add_migration(monkeypatch, tmp_path):
    def add(sql):
        script = tmp_path / "9999_next.sql"
        script.write_text(sql)
        monkeypatch.setattr(file, "MIGRATIONS", [*file.MIGRATIONS, script])

    return add


async def test_an_upgrade_takes_a_backup_of_the_old_schema_first(used, add_migration):
    add_migration("CREATE TABLE novelty (id INTEGER);")

    async with open_database(used) as db:
        assert await db.search("SELECT * FROM novelty") == []

    [backup] = backups.folder(used).iterdir()
    assert execute(backup, "PRAGMA user_version") == [(len(file.MIGRATIONS) - 1,)]
    assert execute(backup, "SELECT count(*) FROM runs") == [(59,)]


def test_migrations_are_numbered_from_one_with_no_number_doubled_or_skipped():
    numbers = [int(script.name[:4]) for script in file.MIGRATIONS]

    assert numbers == list(range(1, len(numbers) + 1))


async def test_a_database_from_before_the_bells_deadline_is_upgraded(path, monkeypatch):
    earlier = file.MIGRATIONS[:13]
    assert earlier[-1].name == "0013_sieges_told.sql"
    with monkeypatch.context() as patch:
        patch.setattr(file, "MIGRATIONS", earlier)
        async with open_database(path):
            pass

    async with open_database(path) as db:
        assert await db.search("SELECT falls_at FROM bells") == []


async def test_an_upgrade_of_the_saves_alone_takes_one_backup_first(used):
    execute(used, f"UPDATE save_version SET version = {SAVE_VERSION - 1}")

    async with open_database(used):
        pass

    [backup] = backups.folder(used).iterdir()
    assert execute(backup, "SELECT * FROM save_version") == [(SAVE_VERSION - 1,)]
    backup.unlink()
    async with open_database(used):
        assert not list(backups.folder(used).iterdir())


async def test_a_database_with_newer_saves_is_refused_untouched(used):
    execute(used, f"UPDATE save_version SET version = {SAVE_VERSION + 1}")
    await assert_refused_untouched(used, "newer version of Mawbound .save version")


async def test_an_upgrade_that_fails_halfway_changes_nothing(used, add_migration):
    add_migration("DELETE FROM runs; INSERT INTO nowhere VALUES (1);")
    await assert_refused_untouched(used, "nowhere")


def test_no_statement_depends_on_the_number_or_order_of_a_tables_columns():
    positional = r"(?<!\()SELECT (\w+\.)?\*|INTO \w+\s+(VALUES|SELECT)"
    sources = Path(file.__file__).parent.glob("*.py")

    assert [path.name for path in sources if re.search(positional, path.read_text())] == []


async def test_a_disk_with_no_room_for_the_file_is_called_full(path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "touch", full)
    with pytest.raises(Problem, match="disk is full"):
        async with open_database(path):
            pass


async def test_a_disk_with_no_room_for_an_upgrade_is_called_full(used, add_migration):
    add_migration("PRAGMA max_page_count = 1; CREATE TABLE novelty AS SELECT zeroblob(1e6);")
    await assert_refused_untouched(used, "disk is full, or else failing")
