import json
import re

import pytest

from bot.interactions import visits
from bot.interactions.reply import show
from bot.turns.export import export_file
from db.compression import unpack
from game.lifecycle.manager import pause_game, resume_game
from game.refusals import Reason, Refusal
from game.state.codec import SAVE
from game.systems.mine.digging import plan
from game.systems.siege.walls import raise_wall
from tests.support.probe import plain
from tests.support.storage import edit_saves, limit_pages

HOUR = 3600


@pytest.fixture
def world(probed):
    return probed


def give_stone(game):
    game.save.inventory["stone"] = game.save.inventory.get("stone", 0) + 1


def refuse(game):
    raise Refusal(Reason.QUEUE_FULL)


async def stored_save(world, player):
    return unpack((await world.rows("SELECT save FROM runs WHERE user_id = ?", player.id))[0][0])


async def test_a_first_command_starts_a_run_and_a_peek_does_not(world, alice):
    assert await world.bot.turns.peek(alice.id) is None

    assert (await world.turn(alice)).news.first_run
    assert not (await world.turn(alice)).news.first_run


async def test_a_refused_first_command_keeps_the_welcome_for_the_next(world, alice):
    await world.turn(alice, refuse)
    assert (await world.turn(alice)).news.first_run


async def test_ten_walls_at_once_with_stone_for_one_raise_one(world, alice):
    await world.turn(alice, give_stone)

    async def wall(interaction):
        return await visits.act(interaction, lambda game: raise_wall(game, "stone", 1))

    assert len(await world.at_once(alice, 10, wall)) == 1
    game = await alice.game()
    assert "stone" not in game.save.inventory
    assert game.run.total_wall_hp == game.content.materials["stone"].wall_hp


async def test_five_looks_at_once_after_an_absence_show_the_returns_once(world, alice):
    await world.begin(alice)
    await world.skip_hours(8)

    turns = await world.at_once(alice, 5, visits.look)
    turns.append(await world.turn(alice))

    assert sorted(turn.summary.elapsed_seconds // HOUR for turn in turns) == [0] * 5 + [8]


async def test_tasks_queued_after_an_absence_get_none_of_its_hours(world, alice):
    await world.begin(alice)
    await world.skip_hours(8)

    game = (await world.turn(alice, plan)).game

    assert game.save.tasks.positions
    assert (game.run.blocks_mined, game.save.tasks.progress) == (0, 0)


async def test_many_looks_and_one_look_leave_equal_saves(world, alice, bob):
    await world.begin(alice)
    await bob.plant((await world.turn(alice, plan)).game)

    for seconds in [0.25, 0.5, 0.625, 30, 59.5, 61, 1000.125, 7 * HOUR] * 3:
        await world.env.advance_time(seconds)
        await world.turn(alice)

    saves = [(await player.game()).save for player in (alice, bob)]
    # The ledger starts afresh with an absence, so it alone is meant to depend on the visits.
    saves[0].forecast, saves[0].ledger = saves[1].forecast, saves[1].ledger
    assert SAVE.dump(saves[0]) == SAVE.dump(saves[1])


async def test_a_year_away_ends_with_the_death_at_its_true_time(world, alice):
    start = await world.begin(alice)
    await world.env.advance_time(365 * 24 * HOUR)

    back = await world.turn(alice)

    assert back.game.run.is_dead
    assert back.unix(back.game.save.clock.seconds) == start.unix(start.game.save.forecast.death_at)


async def test_a_pause_moves_the_death_by_just_its_own_length(world, alice):
    start = await world.begin(alice)
    death_at = start.game.save.forecast.death_at
    await world.turn(alice, pause_game)
    await world.skip_days(10)

    assert (await world.turn(alice, resume_game)).unix(death_at) == start.unix(
        death_at
    ) + 240 * HOUR


@pytest.mark.parametrize("quiet", [{"action": refuse}, {"tell": False}], ids=["refusal", "aside"])
async def test_an_answer_that_shows_no_returns_leaves_them_unread(world, alice, quiet):
    await world.begin(alice)
    await world.env.advance_time(8 * HOUR)

    await world.turn(alice, **quiet)

    assert json.loads(await stored_save(world, alice))["summary"]["elapsed_seconds"] == 8 * HOUR
    assert (await world.turn(alice)).summary.elapsed_seconds == 8 * HOUR


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reply_that_discord_refuses_leaves_the_returns_for_the_next(world, alice, restart):
    await world.begin(alice)
    await world.skip_hours(8)
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    with pytest.raises(AssertionError, match="did not answer"):
        await world.turn(alice, give_stone)
    if restart:
        await world.restart()
    await world.skip_hours(1)

    turn = await world.turn(alice)

    assert (turn.summary.elapsed_seconds, turn.game.save.inventory["stone"]) == (9 * HOUR, 1)
    assert (await world.turn(alice)).summary.elapsed_seconds == 0


async def test_an_interaction_is_never_applied_twice(world, alice):
    async def twice(interaction):
        await visits.act(interaction, give_stone)
        await show(interaction, plain("once"))
        await visits.act(interaction, give_stone)

    assert (await world.run(alice, twice)).embeds[0].description == "once"
    assert (await alice.game()).save.inventory["stone"] == 1


async def test_a_crash_in_an_action_is_an_apology_and_changes_nothing(world, alice, errors):
    def crash(game):
        give_stone(game)
        raise KeyError("mattock")

    await world.turn(alice)
    before = await stored_save(world, alice)

    await world.turn(alice, crash)

    record = errors.pop()
    assert re.search(r"`(\w+)`", world.answer.text)[1] in record.getMessage()
    assert world.answer.private
    assert "unchanged" in world.answer.text
    assert await stored_save(world, alice) == before
    assert await world.turn(alice, give_stone)


async def test_a_crash_in_a_screen_says_that_the_action_was_saved(world, alice, errors):
    async def crash(interaction):
        await visits.act(interaction, give_stone)
        raise KeyError("mattock")

    await world.begin(alice)
    await world.skip_hours(1)

    assert "was saved" in (await world.run(alice, crash)).text
    assert errors.pop().exc_info
    assert (await world.turn(alice)).summary.elapsed_seconds == HOUR


async def test_a_full_disk_saves_nothing_says_so_and_play_resumes(world, alice, errors):
    def grow(game):
        game.run.history = [(n, n**2, n**3, 4, 5) for n in range(5000)]

    await world.turn(alice)
    before = await stored_save(world, alice)
    await limit_pages(world.bot.db, 1)

    await world.turn(alice, grow)

    assert "nothing was saved" in world.answer.text
    assert "full" in errors.pop().getMessage()
    assert await stored_save(world, alice) == before
    await limit_pages(world.bot.db, 1_000_000)
    assert await world.turn(alice, grow)


async def test_forgetting_leaves_only_a_hiding_or_block_and_all_about_others(world, alice, bob):
    for player in alice, bob:
        player.close_dms()
        await world.begin(player, hours_to_live=1)
        await world.bot.servers.set_hidden(999, player.id, hidden=True)
        await world.bot.servers.bans.set_banned(player.id, 998, banned=True)
    await world.bot.db.write(("UPDATE players SET profile = x'00'", ()))
    await world.skip_days(2)
    sql = """SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
             WHERE t.type = 'table' AND c.name = 'user_id'"""
    tables = [name for (name,) in await world.rows(sql)]
    in_use = {table for table in tables if await world.rows(f"SELECT 1 FROM {table}")}
    assert in_use >= {"runs", "players", "unread", "set_aside", "notices", "members", "bests"}

    await world.bot.turns.erase_player(alice.id)

    for table in in_use:
        kept = [(alice.id,), (bob.id,)] if table in ("hidden", "blocks") else [(bob.id,)]
        assert await world.rows(f"SELECT DISTINCT user_id FROM {table} ORDER BY 1") == kept, table
    goes = """SELECT 1 FROM pragma_foreign_key_list(?)
              WHERE "from" = 'user_id' AND on_delete IN ('CASCADE', 'SET NULL')"""
    stays = {table for table in tables if not await world.rows(goes, table)} - {"runs"}
    until_taken_back = {"prize_roles", "former_prize_holders"}
    assert stays == {"hidden", "blocks", *until_taken_back}
    left = json.loads(await export_file(world.bot.turns, world.bot.db, alice.id))
    marks = {"hidden_in": [{"guild_id": 999}], "blocked_in": [{"guild_id": 998}]}
    assert left == {"user_id": alice.id, "erasures": [{"at": world.now}], **marks}


async def test_the_export_times_the_death_and_holds_no_luck_seed(world, alice):
    turn = await world.begin(alice, hours_to_live=20)
    edit_saves(world.settings.database, "json_set(json, '$.picks', 1)")
    await world.turn(alice)

    data = await export_file(world.bot.turns, world.bot.db, alice.id)

    export = json.loads(data)
    assert export["forecast"]["death_at"] == world.now + 20 * HOUR
    assert [row["guild_id"] for row in export["memberships"]] == [world.guild.id]
    assert [row["sections"] for row in export["set_aside"]] == ["picks"]
    assert str(turn.game.save.seeds.luck).encode() not in data
