import json
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import fields
from pathlib import Path

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.clock import DAY_MS
from bot.turns.open_run import OpenRun
from bot.turns.seeds import new_seeds
from db import file, runs
from db.compression import unpack
from db.database import open_database
from db.runs import RunRow, StoredPlayer
from game.content import load_content
from game.lifecycle.loading import load_run
from game.refusals import Refusal
from game.state.upgrades import NewerSave
from game.systems.mine.digging import dig
from tests.support import games
from tests.support.conversions import convert
from tests.support.probe import ProbedWorld
from tests.support.storage import edit_saves

FIXTURES = sorted((Path(__file__).parents[2] / "fixtures").glob("*.sqlite"))
WRONG = [None, "rubble", -1, 2**61, 2**70, 0.5, True, [], [[]], {}, {"rubble": 1}]


def holds(now, then):
    """Whether everything in an older document is still there."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
async def test_a_database_from_any_release_opens_whole(fixture, tmp_path):
    states = set()
    async with open_database(shutil.copy(fixture, tmp_path / "old.db")) as db:
        for (user_id,) in await db.search("SELECT user_id FROM runs"):
            stored = await runs.read(db, user_id)
            old_save, then = stored.run.save, stored.run.caught_up_at
            run = OpenRun.load(stored, load_content(), lambda: new_seeds(0, pace=1), then)
            await db.write(*run.statements())

            again = await runs.read(db, user_id)
            assert run.news.broken == []
            old = json.loads(old_save)
            del old["summary"]["warnings"], old["summary"]["elapsed_display"]  # now derived
            del old["maw"]["days_behind"], old["maw"]["sated_until"]  # now a condition
            del old["council"]["offers_taken"], old["council"]["scout_depth"]
            convert(old)
            assert holds(json.loads(unpack(again.run.save)), old)
            profile = json.loads(stored.profile)
            settings = profile["settings"]
            switches = [key for key in settings if key.endswith("_dm")]
            settings["dms"] = {key.removesuffix("_dm"): settings.pop(key) for key in switches}
            assert holds(json.loads(again.profile), profile)
            states.add((run.game.run.tutorial_clock_frozen, run.game.run.is_dead))
    assert states == {(True, False), (False, False), (False, True)}


@pytest.fixture(scope="module")
def database():
    """The newest fixture, in memory and in today's schema."""
    with closing(sqlite3.connect(":memory:")) as memory:
        memory.deserialize(FIXTURES[-1].read_bytes())
        for migration in file.MIGRATIONS[file.schema_version(memory, FIXTURES[-1]) :]:
            memory.executescript(migration.read_text("utf-8"))
        yield memory


@st.composite
def damaged(draw, data):
    """A document that is cut short, or has one section or one value within it gone or wrong."""
    if draw(st.integers(0, 9)) == 0:
        return data[: draw(st.integers(0, len(data) - 1))]
    document = parent = json.loads(data)
    key = draw(st.sampled_from([key for key in document if key != "version"]))
    while parent[key] and isinstance(parent[key], dict | list) and draw(st.integers(0, 3)):
        parent = parent[key]
        key = draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
    if draw(st.integers(0, 4)):
        parent[key] = draw(st.sampled_from(WRONG))
    else:
        del parent[key]
    return json.dumps(document).encode()


@hypothesis.settings(derandomize=True, deadline=None, max_examples=200)
@given(data=st.data())
def test_a_damaged_save_never_crashes_a_turn_and_is_never_lost(database, data):
    names = ", ".join(field.name for field in fields(RunRow))
    rows = database.execute(f"SELECT {names}, profile FROM runs JOIN players USING (user_id)")
    *columns, profile = data.draw(st.sampled_from(rows.fetchall()))
    row = RunRow(*columns)
    in_profile = data.draw(st.integers(0, 4)) == 0
    if in_profile:
        original = profile = data.draw(damaged(profile))
    else:
        original = row.save = data.draw(damaged(row.save))

    stored = StoredPlayer.new(row.user_id, 0)._replace(
        run=row, profile=profile, inbox_is_unopened=False
    )
    run = OpenRun.load(
        stored, load_content(), lambda: new_seeds(0, pace=1), row.caught_up_at + DAY_MS
    )
    run.catch_up(outages=())
    with suppress(Refusal):
        run.act(dig)
    try:
        for sql, parameters in run.statements():
            database.execute(sql, parameters)
        kept = database.execute("SELECT original FROM set_aside").fetchall()
    finally:
        database.rollback()

    assert kept == ([(original,)] if run.news.broken else [])
    assert load_run(unpack(run.row.save), run.game.content, lambda: new_seeds(0, pace=1))[1] == []


async def test_each_broken_section_is_told_set_aside_and_costs_no_other(settings, errors, caplog):
    async with ProbedWorld(settings) as world:
        alice = world.player("alice")
        await world.begin(alice)
        await world.turn(alice, dig)
        [(whole,)] = await world.rows("SELECT save FROM runs")
        document = json.loads(unpack(whole))
        for section in document:
            broken = json.dumps(document | {section: 0.5}).encode()
            await world.bot.db.write(("UPDATE runs SET save = ?", (broken,)))

            turn = await world.turn(alice)

            assert turn.news.broken == [section]
            assert f"player {alice.id} is damaged in '{section}'" in caplog.text
            assert (broken,) in await world.rows("SELECT original FROM set_aside")
            assert section == "inventory" or turn.game.save.inventory == document["inventory"]


async def edit_save(world, change):
    edit_saves(world.settings.database, change)
    return await world.rows("SELECT * FROM runs")


async def test_a_dead_digger_whose_run_has_no_id_can_be_succeeded(world):
    alice = world.player("alice")
    await alice.plant(games.fall(games.started(calling="mason")))
    await alice.command("status")
    await edit_save(world, "json_remove(json, '$.run.run_uuid')")

    await alice.press(await alice.command("status"), "Carry on")

    assert (await alice.game()).run.generation == 2
    assert not await world.bot.db.search("SELECT * FROM set_aside")


async def test_a_command_explains_a_newer_save_and_leaves_it_untouched(settings, errors):
    async with ProbedWorld(settings) as world:
        alice = world.player("alice")
        await alice.command("dig")
        before = await edit_save(world, "json_set(json, '$.version', 999)")

        answer = await alice.command("dig")

        assert "saved by a newer version" in answer.text
        assert await world.rows("SELECT * FROM runs") == before
        assert "save version 999" in errors.pop().getMessage()
        assert [type(error.__cause__) for error in world.env.errors] == [NewerSave]


async def test_a_changed_bit_in_a_stored_save_is_never_taken_for_the_truth(probed, caplog):
    alice = probed.player("alice")
    await probed.begin(alice)
    await probed.turn(alice, dig)
    [(whole,)] = await probed.rows("SELECT save FROM runs")
    inventory = (await alice.game()).save.inventory

    for place in (*range(10, len(whole), len(whole) // 8), len(whole) - 6):
        changed = whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]
        await probed.bot.db.write(("UPDATE runs SET save = ?", (changed,)))

        turn = await probed.turn(alice)

        assert turn.news.broken
        assert (changed,) in await probed.rows("SELECT original FROM set_aside")
    assert turn.game.save.inventory == inventory, "what can still be read is kept"


async def test_a_damaged_profile_does_not_make_a_private_player_public(world, alice):
    await alice.command("settings", private=True)
    await world.bot.db.write(("UPDATE players SET profile = zeroblob(50)", ()))

    await alice.command("dig")

    assert (await alice.command("status")).private
