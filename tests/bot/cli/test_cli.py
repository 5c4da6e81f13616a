import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.turns.seeds import new_seeds
from db import backups, holds
from db.database import open_database, prepare_file
from db.errors import Problem
from game.content import load_content
from game.hold import siege
from game.hold.loading import dump_hold
from game.lifecycle.new_run import make_game
from game.state.profile import Profile
from tests.support import releases
from tests.support.storage import edit_saves, store_game_statements


@pytest.fixture
def database(tmp_path):
    return tmp_path / "mawbound.db"


@pytest.fixture
def mawbound(database, monkeypatch):
    monkeypatch.chdir(database.parent)
    monkeypatch.setattr(os, "nice", lambda _: None, raising=False)  # It would slow later tests.

    def run(*arguments, **env):
        env = {"MAWBOUND_DATABASE": str(database), "DISCORD_TOKEN": "", **env}
        return CliRunner().invoke(app, list(map(str, arguments)), env=env, catch_exceptions=False)

    return run


@pytest.fixture
async def two_players(database):
    async with open_database(database) as db:
        for user_id in 11, 22:
            game = make_game(Profile(), load_content(), new_seeds(0, pace=1))
            await db.write(*store_game_statements(user_id, game, now=0))


async def refusal_to_open(database):
    with pytest.raises(Problem) as raised:
        async with open_database(database):
            pass
    return str(raised.value)


def execute(database, sql):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "my hunter2"}, "holds a space"),
        ({"MAWBOUND_PACE": "0"}, "MAWBOUND_PACE is '0'"),
    ],
)
def test_a_start_that_cannot_work_names_the_cause_and_touches_nothing(
    mawbound, database, env, cause
):
    result = mawbound("run", **env)

    assert result.exit_code == 1
    assert cause in result.stderr
    assert "hunter2" not in result.output
    assert list(database.parent.iterdir()) == []


def test_the_doctor_reports_a_sound_database_and_never_the_token(mawbound, two_players):
    result = mawbound("doctor", DISCORD_TOKEN="hunter2")

    assert result.exit_code == 0
    for line in "Players: 2", "Living runs: 2", "Outbox depth: 0", "Last tick: never":
        assert line in result.output
    assert "hunter2" not in result.output


def test_the_doctor_names_a_damaged_save_and_leaves_it_as_it_is(mawbound, database, two_players):
    edit_saves(database, "json_set(json, '$.maw', 7)", where="user_id = 22")
    before = database.read_bytes()

    result = mawbound("doctor")

    assert result.exit_code == 1
    assert "Player 22: damaged in maw" in result.output
    assert database.read_bytes() == before


def test_the_doctor_says_that_a_newer_save_needs_an_upgrade(mawbound, database, two_players):
    edit_saves(database, "json_set(json, '$.version', 999)")

    result = mawbound("doctor")

    assert result.exit_code == 1
    assert "newer version of Mawbound (save version 999" in result.stderr
    assert "damaged" not in result.output


def test_a_backup_can_be_restored_and_is_never_overwritten(mawbound, database, two_players):
    assert mawbound("backup", "safe.db").exit_code == 0
    execute(database, "DELETE FROM runs")

    assert "already exists" in mawbound("backup", "safe.db").stderr
    assert "is kept at" in mawbound("restore", "safe.db").output
    assert "Players: 2" in mawbound("doctor").output


@pytest.mark.parametrize("arguments", [["backup"], ["restore", "typo.db"]])
def test_a_file_that_is_not_there_is_named_and_not_created(mawbound, database, arguments):
    result = mawbound(*arguments)

    assert (result.exit_code, "There is no database at" in result.stderr) == (1, True)
    assert list(database.parent.iterdir()) == []


def test_a_broken_table_is_named_without_a_traceback(mawbound, tmp_path, monkeypatch):
    (tmp_path / "picks.toml").write_text("wooden = {")
    monkeypatch.setattr("bot.cli.doctor.load_content", lambda: load_content(tmp_path))

    result = mawbound("doctor")

    assert (result.exit_code, result.stderr.startswith("picks.toml: ")) == (1, True)


def test_a_restore_that_cannot_keep_the_old_file_says_why_and_changes_nothing(
    mawbound, database, two_players
):
    mawbound("backup", "safe.db")
    backups.folder(database).touch()
    before = set(database.parent.iterdir())

    result = mawbound("restore", "safe.db")

    assert (result.exit_code, f"Cannot use {backups.folder(database)}" in result.stderr) == (
        1,
        True,
    )
    assert set(database.parent.iterdir()) == before


async def test_a_link_to_the_database_is_no_way_round_the_lock(mawbound, database, two_players):
    mawbound("backup", "safe.db")
    link = database.with_name("link.db")
    link.symlink_to(database)

    async with open_database(database):
        result = mawbound("restore", "safe.db", MAWBOUND_DATABASE=str(link))

    assert "Another Mawbound process" in result.stderr


@pytest.mark.parametrize("loss", ["missing", "empty", "blank"])
async def test_a_lost_database_with_backups_is_never_started_afresh_unasked(
    mawbound, database, two_players, loss
):
    copy = mawbound("backup").output.split()[-1]
    database.unlink()
    if loss != "missing":
        database.touch()
    if loss == "blank":
        execute(database, "PRAGMA journal_mode = WAL")

    result = mawbound("doctor")

    assert result.exit_code == 1
    assert f'mawbound restore "{copy}"' in result.stderr
    assert f"move the folder {backups.folder(database)}" in result.stderr
    assert await refusal_to_open(database) in result.stderr
    assert mawbound("backup").exit_code == 1
    assert mawbound("restore", copy).exit_code == 0
    assert "Players: 2" in mawbound("doctor").output


async def test_moving_the_backups_away_starts_afresh(mawbound, database, two_players):
    mawbound("backup")
    database.unlink()
    backups.folder(database).rename(database.with_name("old"))

    async with open_database(database):
        assert "Players: 0" in mawbound("doctor").output


def test_a_target_that_ends_in_a_slash_is_a_folder(mawbound, database, two_players):
    assert mawbound("backup", "offsite/").exit_code == 0

    [copy] = database.with_name("offsite").iterdir()
    assert mawbound("restore", copy).exit_code == 0


async def test_an_old_sqlite_is_named_and_not_taken_for_corruption(
    mawbound, database, two_players, monkeypatch
):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    result = mawbound("doctor")

    assert (result.exit_code, "needs 3.37 or later" in result.stderr) == (1, True)
    assert await refusal_to_open(database) in result.stderr


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_a_token_pasted_with_its_header_is_told_what_to_remove(mawbound, command):
    result = mawbound(command, DISCORD_TOKEN="Bot hunter2")

    assert (result.exit_code, "Remove that word" in result.stderr) == (1, True)
    assert "hunter2" not in result.output


@pytest.mark.parametrize("release", releases.RELEASES, ids=lambda path: path.name)
def test_a_releases_backup_is_restored_and_examined_before_any_upgrade(mawbound, tmp_path, release):
    copy = shutil.copy(release / "mawbound.sqlite", tmp_path)

    assert mawbound("restore", copy).exit_code == 0
    assert "Every save opens whole" in mawbound("doctor").output


@pytest.mark.parametrize(
    "target",
    ["user@nas:/b/", "nas:b.db", "s3://b/b.db", "//nas/b/", r"C:\b\b.db", r"\\nas\b", "-", '"b/"'],
)
def test_a_backup_to_what_is_not_a_local_path_is_refused(mawbound, database, two_players, target):
    before = set(database.parent.iterdir())

    result = mawbound("backup", target)

    assert (result.exit_code, "Nothing was written" in result.stderr) == (1, True)
    assert set(database.parent.iterdir()) == before


@pytest.mark.parametrize(("target", "meant"), [("./04:00.db", "04:00.db"), ("~/b.db", "home/b.db")])
def test_a_local_path_may_hold_a_colon_or_a_tilde(mawbound, tmp_path, two_players, target, meant):
    assert mawbound("backup", target, HOME=str(tmp_path / "home")).exit_code == 0
    assert (tmp_path / meant).is_file()


def test_the_doctor_gives_the_latest_backups_age(mawbound, database, two_players):
    assert "Latest backup: none found" in mawbound("doctor").output

    copy = mawbound("backup").output.split()[-1]
    os.utime(copy, (time.time() - 30 * 3600,) * 2)

    assert f"Latest backup: {copy}, 30.0 hours old" in mawbound("doctor").output


@pytest.mark.parametrize("command", ["doctor", "backup", "health"])
def test_a_backups_folder_on_a_disk_that_is_gone_is_named(mawbound, database, two_players, command):
    backups.folder(database).symlink_to(gone := database.with_name("disk") / "backups")

    result = mawbound(command)

    assert result.exit_code == 1
    assert f"is a link to {gone}, which is not there" in result.output


@pytest.mark.parametrize("link", ["data", "data/mawbound-backups"])
def test_nobody_starts_again_because_a_disk_is_gone(mawbound, tmp_path, link):
    (tmp_path / link).parent.mkdir(exist_ok=True)
    (tmp_path / link).symlink_to(tmp_path / "disk" / "folder")

    result = mawbound("doctor", MAWBOUND_DATABASE="data/mawbound.db")

    assert (result.exit_code, "which is not there" in result.stderr) == (1, True)
    with pytest.raises(Problem, match="which is not there"):
        prepare_file(tmp_path / "data/mawbound.db")
    assert not list(tmp_path.rglob("*.db"))


async def test_the_doctor_and_a_restore_find_zeros_in_a_hold(mawbound, database, two_players):
    whole = dump_hold(siege.new_hold(load_content(), 1))
    async with open_database(database) as db:
        await db.write(holds.create(7, 0, whole[:100] + bytes(200) + whole[300:]))
    unchecked = shutil.copy(database, database.with_name("old.db"))

    doctor, restore = mawbound("doctor"), mawbound("restore", unchecked)

    assert (doctor.exit_code, "The Hold of server 7: damaged" in doctor.output) == (1, True)
    assert (restore.exit_code, "are damaged" in restore.stderr) == (1, True)


def test_a_restore_says_when_it_could_not_keep_later_privacy(mawbound, database, two_players):
    mawbound("backup", "safe.db")
    assert "as the backup has them" not in mawbound("restore", "safe.db").output

    database.write_bytes(b"rubble" * 100)
    assert "as the backup has them" in mawbound("restore", "safe.db").output
