"""What a restore of one player brings back, and what it leaves alone."""

import itertools
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.host.player_commands import PlayerCommands, Request
from db import backups, player_backups
from db.compression import unpack
from game.state.siege import CurrentOmen
from tests.support import games, releases
from tests.support.storage import edit_saves


@pytest.fixture
def world(probed):
    return probed


@pytest.fixture
def back_up(world):
    numbers = itertools.count()

    def take():
        database = world.settings.database
        backups.take(database, target := database.with_name(f"{next(numbers)}.db"))
        return target

    return take


async def restore(world, user_id, backup, **options):
    bot = world.bot
    asked = Request(
        verb="restore", user_id=user_id, backup=player_backups.read(backup, user_id), **options
    )
    players = PlayerCommands(bot.db, bot.clock, bot.turns, bot.servers.bans)
    return await players.answer(asked.model_dump_json().encode())


async def test_a_digger_who_had_an_hour_left_comes_back_with_the_grace(world, alice, bob, back_up):
    began = await world.begin(alice, hours_to_live=1)
    await world.begin(bob)
    backup = back_up()
    await world.skip_days(3)
    bobs = await world.rows("SELECT * FROM runs WHERE user_id = ?", bob.id)
    assert (await alice.game()).run.is_dead

    assert (await restore(world, alice.id, backup)).succeeded

    assert await world.rows("SELECT * FROM runs WHERE user_id = ?", bob.id) == bobs
    assert (await alice.game()).save.inventory == began.game.save.inventory
    told = len(await alice.dms())
    await world.skip_hours(11.9)
    assert not (await alice.game()).run.is_dead
    assert len(await alice.dms()) == told + 1, "A warning comes."
    await world.skip_hours(2.2)
    assert (await alice.game()).run.is_dead


async def test_one_who_had_fallen_by_the_backup_is_not_mourned_twice(world, alice, back_up):
    await world.begin(alice, hours_to_live=1)
    await world.skip_hours(2)
    backup, notices = back_up(), await world.notices(alice)
    await alice.command("carryon")

    assert (await restore(world, alice.id, backup)).succeeded
    await world.skip_hours(1)

    assert (await alice.game()).run.generation == 1
    assert await world.notices(alice) == notices


async def test_present_settings_hidings_and_blocks_stay(world, alice, back_up):
    await world.begin(alice)
    backup, servers = back_up(), world.bot.servers
    await alice.edit(lambda game: setattr(game.profile.settings, "private_replies", True))
    await alice.edit(lambda game: game.profile.settings.dms.update(death=False))
    await servers.set_hidden(world.guild.id, alice.id, hidden=True)
    await servers.bans.set_banned(alice.id, 999, banned=True)

    assert (await restore(world, alice.id, backup)).succeeded

    export = await alice.export()
    assert export["hidden_in"] == [{"guild_id": world.guild.id}]
    assert export["blocked_in"] == [{"guild_id": 999}]
    assert not export["profile"]["settings"]["death_dm"]
    assert (await alice.command("status")).private
    assert not await world.rows("SELECT 1 FROM bests WHERE scope = ?", world.guild.id)


async def test_an_erasure_bars_the_backups_before_it_and_no_later_one(world, alice, back_up):
    await world.begin(alice)
    before = back_up()
    await alice.press(await alice.command("data forget"), "Erase everything")
    assert "/data forget" in (await restore(world, alice.id, before)).text
    assert await alice.game() is None

    await world.skip(1)
    await alice.command("dig")

    assert not (await restore(world, alice.id, before)).succeeded
    assert (await restore(world, alice.id, back_up())).succeeded


async def test_a_damaged_save_in_the_backup_needs_the_hosts_word(world, alice, back_up):
    await world.begin(alice)
    edit_saves(world.settings.database, "json_set(json, '$.picks', 1)")
    backup = back_up()
    rows = await world.rows("SELECT * FROM runs")

    assert "damaged in picks" in (await restore(world, alice.id, backup)).text
    assert await world.rows("SELECT * FROM runs") == rows
    assert (await restore(world, alice.id, backup, accept_damage=True)).succeeded


@pytest.mark.parametrize("release", releases.RELEASES, ids=lambda path: path.name)
async def test_every_player_of_a_release_comes_back_from_its_backup(world, release):
    backup = release / "mawbound.sqlite"
    with closing(sqlite3.connect(backup)) as old:
        rows = old.execute("SELECT user_id, save FROM runs")
        saves = {who: json.loads(unpack(save)) for who, save in rows}

    for user_id in saves:
        answer = await restore(world, user_id, backup, accept_damage=True)
        assert answer.succeeded, answer.text
    await world.skip_hours(11.9)

    for user_id, save in saves.items():
        run = (await world.bot.turns.peek(user_id)).game.run
        assert (run.run_uuid, run.is_dead) == (save["run"]["run_uuid"], save["run"]["is_dead"])
    assert len(await world.rows("SELECT DISTINCT user_id FROM bests")) > len(saves) // 2


async def test_one_who_erased_their_data_before_the_upgrade_is_not_brought_back(settings, tmp_path):
    release = releases.RELEASES[0]
    shutil.copytree(release, later := tmp_path / "later")
    with closing(sqlite3.connect(later / "mawbound.sqlite")) as old, old:
        old.execute("PRAGMA foreign_keys = ON")
        [(user_id,)] = old.execute("SELECT min(user_id) FROM runs")
        old.execute("DELETE FROM runs WHERE user_id = ?", (user_id,))
        old.execute("REPLACE INTO heartbeat SELECT 1, max(caught_up_at) + 1e9, 0 FROM runs")

    async with releases.resumed(later, settings) as (world, _):
        answer = await restore(world, user_id, release / "mawbound.sqlite")

    assert "may have used `/data forget`" in answer.text


async def test_a_watch_that_was_stood_since_the_backup_does_not_come_back(world, alice, back_up):
    await world.begin(alice)
    backup = back_up()
    for _ in range(2):
        await alice.command("hold", gate="north")

    assert (await restore(world, alice.id, backup)).succeeded

    assert "no watch left" in (await alice.command("hold", gate="north")).text
    assert len((await alice.export())["watches"]) == 2


async def test_an_omen_that_is_lived_through_again_counts_once(world, alice, back_up):
    await alice.plant(game := games.started())
    await world.skip(1)
    omen = CurrentOmen(next(iter(game.content.omens)), game.run.days_survived)
    await alice.edit(lambda game: setattr(game.save.omens, "current", omen))
    backup = back_up()

    async def entered():
        await world.skip_days(2)
        await alice.command("status")
        assert (await alice.game()).save.omens.met
        return (await alice.export())["trials"]

    [first] = await entered()
    assert (await restore(world, alice.id, backup)).succeeded

    assert not (await alice.game()).save.omens.met
    assert await entered() == [first]
