"""The bot started again on a backup, or on a database that is gone or has grown."""

import pytest

from db import backups, erasures, file, prizes, restoring, runs
from db.boards import BANNED_SCOPE
from db.database import open_database
from db.runs import RunRow
from game.state.profile import Settings
from tests.support import releases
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
    await world.bot.turns.erase_player(alice.id)

    for _ in range(2):
        await restore(world, backup)
        assert await world.rows("SELECT DISTINCT user_id FROM members") == [(bob.id,)]
        assert await alice.game() is None


async def test_an_erasure_outlives_the_loss_of_the_database(world, alice, bob, tmp_path):
    for player in alice, bob:
        await world.begin(player)
    backups.take(world.settings.database, backup := tmp_path / "copy.db")
    await alice.press(await alice.command("data forget"), "Erase everything")
    await world.bot.close()
    world.settings.database.unlink()

    await restore(world, backup)

    assert await world.rows("SELECT user_id FROM runs") == [(bob.id,)]


async def test_a_restore_undoes_no_choice_of_privacy(world, tmp_path):
    admin = world.player("admin", admin=True)
    shy, hidden, blocked, banned, bold = map(world.player, ("shy", "hid", "blo", "ban", "bold"))
    for player in shy, hidden, blocked, banned, bold:
        await player.command("newrun", calling="miner")
        await player.command("dig")
        await player.command("settings", named=True, bell=True)
    await admin.command("server", named=True)
    backups.take(world.settings.database, backup := tmp_path / "copy.db")
    await shy.command("settings", named=False, private=True, bell=False)
    await shy.edit(lambda game: game.profile.settings.dms.update(death=False))
    await admin.command("server", hide=hidden)
    await admin.command("server", block=blocked)
    await admin.command("server", named=False, private=True)
    await world.bot.servers.bans.set_banned(banned.id, 0, banned=True)

    await restore(world, backup)

    here = (await admin.command("top", board="tiles")).text
    everywhere = (await admin.command("top", board="tiles", scope="everywhere")).text
    assert [name for name in ("hid", "blo", "ban", "bold") if name in here] == ["bold"]
    assert [name for name in ("shy", "ban", "bold") if name in everywhere] == ["bold"]
    assert (await shy.game()).profile.settings == Settings({"death": False}, 12, True, False, False)
    assert (await bold.game()).profile.settings == Settings({}, 12, False, True, True)
    for player in blocked, banned:
        assert "blocked" in (await player.command("dig")).text
    server = await world.bot.servers.settings(world.guild.id)
    assert (server.private, server.named) == (True, False)


async def test_an_empty_database_does_not_undo_the_privacy_of_the_backup(world, alice, tmp_path):
    await alice.command("settings", private=True)
    await world.bot.servers.bans.set_banned(7, 0, banned=True)
    backups.take(world.settings.database, backup := tmp_path / "copy.db")
    await world.bot.db.write(("DELETE FROM runs", ()), ("DELETE FROM blocks", ()))
    await alice.command("dig")

    await restore(world, backup)

    assert (await alice.command("status")).private
    assert await world.rows("SELECT user_id FROM blocks") == [(7,)]


@pytest.mark.parametrize("release", releases.RELEASES, ids=lambda path: path.name)
async def test_the_way_back_to_a_release_keeps_erasures_and_privacy(release, settings, errors):
    async with releases.resumed(release, settings) as (world, cast):
        [backup] = backups.folder(settings.database).glob("*-before-upgrade.db")
        erased, shy, blocked = cast["late"], cast["heir"], cast["paused"]
        await erased.press(await erased.command("data forget"), "Erase everything")
        await shy.command("settings", private=True)
        await world.bot.servers.bans.set_banned(blocked.id, 0, banned=True)
        await world.bot.db.write(*prizes.set_role(77, 500), prizes.set_held(77, (shy.id, 500)))
        await world.bot.close()

        for _ in range(2):
            restoring.restore(settings.database, backup, world.env.now(), settings.daily_tick)

        with file.opened(settings.database) as older, file.opened(backup) as original:
            assert file.schema_version(older, backup) == file.schema_version(original, backup)
            private = older.execute("SELECT user_id FROM players WHERE private").fetchall()
            assert (shy.id,) in map(tuple, private)
        assert erased.id.to_bytes(8) not in settings.database.read_bytes()
        await world.restart()
        assert await erased.game() is None
        assert await erasures.last_erased_at(world.bot.db, erased.id), (
            "`player restore` would bring them back"
        )
        assert await prizes.former_holders(world.bot.db, 77) == [(shy.id, 500)]
        assert (await shy.game()).profile.settings.private_replies
        assert "blocked" in (await blocked.command("dig")).text
        scopes = "SELECT DISTINCT scope FROM bests WHERE user_id = ?"
        assert await world.rows(scopes, blocked.id) == [(BANNED_SCOPE,)]
