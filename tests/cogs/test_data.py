import sqlite3
from contextlib import closing


def rows_about(world, player):
    with closing(sqlite3.connect(world.settings.database)) as db:
        tables = [
            name for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type='table'")
        ]
        return {
            table
            for table in tables
            if any(column[1] == "user_id" for column in db.execute(f"PRAGMA table_info({table})"))
            and db.execute(f"SELECT 1 FROM {table} WHERE user_id = ?", (player.id,)).fetchone()
        }


async def test_the_export_is_one_private_file_with_the_promised_keys(world, alice):
    await alice.command("newrun", calling="miner")
    await alice.command("dig")

    reply, game = await alice.command("data export"), await alice.game()
    document = await alice.export()

    assert reply.private
    assert {"version", "run", "lineage", "inventory", "tasks", "forecast", "profile"} <= {*document}
    assert document["run"]["class"] == "miner"
    assert document["inventory"] == game.save.inventory
    assert str(game.save.seeds.luck).encode() not in reply.files["mawbound.json"]


async def test_asking_for_data_starts_no_run(alice):
    for command in ("data export", "data forget"):
        reply = await alice.command(command)
        assert reply.private
        assert "You have no run here" in reply.text
    assert await alice.game() is None


async def test_forgetting_asks_first_and_then_leaves_no_row(world, alice, bob):
    for player in (alice, bob):
        await player.command("newrun", calling="miner")
        await player.command("dig")
    await world.skip_days(7)

    question = await alice.command("data forget")
    assert question.private
    assert "Backups expire after 14 days" in question.text
    assert rows_about(world, alice) >= {"runs", "players", "bests", "members", "notices"}

    await alice.press(question, "Erase everything")
    assert not rows_about(world, alice)
    assert await bob.game()


async def test_the_question_can_be_turned_down_or_left_open_for_a_download(alice):
    await alice.command("dig")
    question = await alice.command("data forget")

    assert (await alice.press(question, "Download it first")).files
    assert "Nothing was erased" in (await alice.press(question, "Keep it")).text
    assert await alice.game()


async def test_an_old_confirmation_does_not_erase_a_later_run(alice):
    await alice.command("dig")
    first, second = await alice.command("data forget"), await alice.command("data forget")
    await alice.press(first, "Erase everything")
    await alice.command("dig")

    assert "nothing was erased" in (await alice.press(second, "Erase everything")).text
    assert await alice.game()
