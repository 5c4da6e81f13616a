"""`mawbound player`, as the host types it: beside the real process, and with none running."""

import asyncio
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.host import request_files
from db import backups, file
from tests.support import releases

RELEASE = releases.RELEASES[0] / "mawbound.sqlite"


@pytest.fixture
def player(settings, monkeypatch):
    monkeypatch.chdir(settings.database.parent)

    async def run(*arguments):
        result = await asyncio.to_thread(
            CliRunner().invoke,
            app,
            ["player", *map(str, arguments)],
            env={"MAWBOUND_DATABASE": str(settings.database)},
            catch_exceptions=False,
        )
        return result.exit_code, result.output

    return run


@pytest.fixture
async def stopped(world, alice):
    """A backup of Alice as a miner. She has since begun again as a mason, and the bot is down."""
    await alice.command("newrun", calling="miner")
    backups.take(world.settings.database, backup := world.settings.database.with_name("old.db"))
    await alice.edit(lambda game: setattr(game.run, "calling", "mason"))
    await world.bot.heartbeat.beat()
    await world.bot.close()
    return backup


async def test_each_command_goes_through_the_running_bot(loopback, launch, player, settings):
    alice = loopback.user("alice", loopback.guild("village"))
    await launch()
    await alice.command("calling", calling="miner")
    backups.take(settings.database, backup := settings.database.with_name("old.db"))
    await alice.command("dig")

    code, said = await player("show", alice.id)
    assert (code, "miner" in said, "'alice'" in said) == (0, True, True)

    assert (await player("block", alice.id))[0] == 0
    assert "has blocked you" in (await alice.command("dig")).text
    assert (await player("restore", alice.id, backup))[0] == 0
    assert "has blocked you" in (await alice.command("status")).text
    assert (await player("unblock", alice.id))[0] == 0
    assert "The host has restored" in (await alice.command("status")).text

    assert (await player("forget", alice.id))[0] == 0
    (export,) = (await alice.command("data export")).files.values()
    assert json.loads(export).keys() == {"user_id", "erasures", "hidden_in", "blocked_in"}
    code, said = await player("restore", alice.id, backup)
    assert (code, "was erased" in said) == (1, True)
    assert not list(request_files.folder(settings.database).iterdir())


async def test_with_the_bot_down_a_restore_can_be_made_and_undone(stopped, alice, player):
    _, before = await player("show", alice.id)
    assert "mason" in before
    assert "State: alive" in before, "The time since the bot stopped is an outage."

    code, said = await player("restore", alice.id, stopped)
    assert (code, "miner" in said) == (0, True)

    kept = re.search(r"kept at (\S+),", said)[1]
    assert (await player("restore", alice.id, kept))[0] == 0
    assert "mason" in (await player("show", alice.id))[1]


async def test_a_wrong_id_or_file_is_explained_and_changes_nothing(
    stopped, alice, player, settings
):
    folder, who = settings.database.parent, alice.id
    (folder / "text.db").write_text("Not a database. " * 20)
    (folder / "text.json").write_text("{}")
    (folder / "empty.db").touch()
    (folder / "short.db").write_bytes(stopped.read_bytes()[:-100])
    shutil.copy(RELEASE, folder / "others.db")
    with closing(sqlite3.connect(folder / "others.db")) as others, others:
        others.execute("DELETE FROM runs WHERE user_id = ?", (who,))  # The ids can coincide.
    before = settings.database.read_bytes()

    for arguments, cause in [
        *(((verb, 5), "no player 5") for verb in ("show", "block", "unblock", "forget")),
        *((("show", typed), "not a Discord user id") for typed in ("alice", "0", "²", 2**63)),
        (("restore", 5, stopped), "has no player 5"),
        (("restore", who, "missing.db"), "no database at"),
        (("restore", who, "missing.json"), "No such file"),
        (("restore", who, "text.db"), "not a database"),
        (("restore", who, "text.json"), "not a backup"),
        (("restore", who, "empty.db"), "is empty"),
        (("restore", who, "short.db"), "bytes are missing"),
        (("restore", who, "others.db"), "has no player"),
        (("restore", who, settings.database), "the database itself"),
    ]:
        code, said = await player(*arguments)
        assert (code, cause in said) == (1, True), said

    assert settings.database.read_bytes() == before
    assert not list(folder.glob("*/*.json"))


async def test_a_database_is_neither_made_nor_upgraded_by_a_question(player, settings):
    assert "no database" in (await player("show", 5))[1]
    assert not list(settings.database.parent.iterdir())

    shutil.copy(RELEASE, settings.database)
    assert "Start `mawbound run` once" in (await player("show", 5))[1]
    assert settings.database.read_bytes() == RELEASE.read_bytes()


async def test_a_request_that_a_stuck_bot_does_not_take_is_taken_back(
    player, settings, monkeypatch
):
    monkeypatch.setattr(request_files, "TAKEN_WITHIN_SECONDS", 0.01)
    request_files.folder(settings.database).mkdir()
    with file.locked(settings.database):
        code, said = await player("forget", 5)

    assert (code, "Nothing was changed" in said) == (1, True)
    assert not list(request_files.folder(settings.database).iterdir())
