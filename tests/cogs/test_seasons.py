"""The season's board, its winner, and the races."""

import pytest

from db import backups, restoring
from game.lifecycle import harrow
from game.state.siege import CurrentOmen
from game.systems.digger import looks
from game.units import DAY
from tests.support import games
from tests.support.season_play import give_omen_scores, to_the_months_end

SERVERS = "SELECT season, user_id, points FROM winners"


async def test_a_bare_top_is_the_season_and_a_new_run_loses_none_of_it(alice, bob):
    await give_omen_scores(alice, 90, 40)
    await give_omen_scores(bob, 70, 70)
    await alice.press(await alice.command("newrun", calling="miner"), "Abandon")
    await give_omen_scores(alice, 50, 60)

    board = await alice.command("top")

    assert "The season of January 2026" in board.text
    assert board.text.index("**150 points**") < board.text.index("**140 points**")
    first, second, *_ = (omen.name for omen in (await alice.game()).content.omens.values())
    assert f"Your omens (2 of 8): {first} 90 · {second} 60" in board.text
    assert len((await alice.export())["trials"]) == 4


async def test_an_omen_that_ends_again_counts_once_even_in_a_new_season(world, alice):
    await give_omen_scores(alice, 50)
    await to_the_months_end(world, 1)

    await alice.edit(lambda game: setattr(game.run, "days_survived", game.run.days_survived - 1))
    await give_omen_scores(alice, 99)

    board = await alice.command("top")
    assert "Nobody has made a mark" in board.text
    assert "**50 points**" in (await alice.press(board, "Last season")).text


@pytest.mark.parametrize(("hours_past", "season"), [(-7, 202601), (-5, 202602)])
async def test_an_omen_counts_in_the_season_of_its_dawn_however_late_the_look(
    world, alice, hours_past, season
):
    await to_the_months_end(world, hours_past)
    game = games.late()
    game.save.clock.day_seconds = 0
    began = game.run.days_survived + 1 - game.rules.omens.days
    game.save.omens.current = CurrentOmen(next(iter(game.content.omens)), began)
    await alice.plant(game)

    await world.env.advance_time(DAY + 3 * 3600)
    await alice.command("top")

    assert [trial["season"] for trial in (await alice.export())["trials"]] == [season]


async def won_by_alice(world, alice, bob, hours_past=5):
    await give_omen_scores(alice, 90)
    await give_omen_scores(bob, 60)
    await to_the_months_end(world, hours_past)
    await world.bot.jobs.run_now()


@pytest.mark.parametrize("hours_past", [5, 24 * 70], ids=["on time", "after two months down"])
async def test_the_winner_gets_the_laurel_and_a_place_in_history(world, alice, bob, hours_past):
    await won_by_alice(world, alice, bob, hours_past)
    await world.restart()
    await world.skip_days(1)

    history = await bob.press(await bob.command("top"), "Winners")

    assert history.text.count("👑") == 1
    assert all(part in history.text for part in ("January 2026", "(alice)", "first of 2"))
    assert [looks.is_unlocked(await p.game(), "laurel") for p in (alice, bob)] == [True, False]
    told = [(await alice.command("status")).text for _ in range(2)]
    assert ["laurel" in text for text in told] == [True, False]


async def test_a_restore_crowns_nobody_twice(world, alice, bob, tmp_path):
    await won_by_alice(world, alice, bob)
    await alice.command("status")
    await world.bot.close()
    daily = max(backups.folder(world.settings.database).glob("*.db"))
    restoring.restore(world.settings.database, daily, world.env.now(), world.settings.daily_tick)
    await world.restart()
    await world.skip_days(1)

    assert await world.rows(SERVERS) == [(202601, alice.id, 90)]
    assert (await alice.game()).profile.seasons_won == 1


async def test_a_winner_who_is_hidden_is_not_named_and_one_who_is_erased_is_gone(world, alice, bob):
    await won_by_alice(world, alice, bob)
    await world.bot.servers.set_hidden(world.guild.id, alice.id, hidden=True)
    assert "alice" not in (await bob.press(await bob.command("top"), "Winners")).text

    await world.bot.turns.erase_player(alice.id)
    await world.skip_days(1)

    assert await world.rows(SERVERS) == []
    assert await world.rows("SELECT user_id FROM trials") == [(bob.id,)]


async def code_of(player):
    return harrow.code(await player.game())


async def test_a_first_run_in_a_server_takes_its_harrow_for_that_season_only(world, alice, bob):
    far, alone = world.player("far", channel=world.other_server()), world.player("alone")
    for player in alice, bob, far:
        await player.command("calling", calling="miner")
    await alone.command("calling", calling="miner", in_dm=True)
    january = await code_of(alice)
    assert [await code_of(p) == january for p in (bob, far, alone)] == [True, False, False]

    for player in bob, alone:
        await player.press(await player.command("newrun", calling="miner"), "Abandon")
    assert [await code_of(p) == january for p in (bob, alone)] == [False, True]

    await to_the_months_end(world, 1)
    await alice.press(await alice.choose(await alice.command("status"), "New run"), "Abandon")
    assert await code_of(alice) != january
    assert await code_of(alice) in (await bob.command("top", board="race")).text


async def test_a_race_compares_a_latecomer_at_the_same_game_day(world, alice, bob):
    await alice.command("calling", calling="miner")
    await world.skip_days(2)
    await bob.command("calling", calling="miner")
    await bob.command("dig", shifts=4)
    assert "You join it at the dawn of day 4" in (await bob.command("top", board="race")).text
    await world.env.advance_time(4 * DAY + 60)

    race = await bob.command("top", board="race")

    _, depth, tiles, *_ = (await bob.game()).run.history[3]
    assert f"`1` **{depth} m, {tiles} tiles**" in race.text
    assert race.text.index("(bob)") < race.text.index("(alice)")
    assert "(bob)" not in (await bob.choose(race, "At day 8")).text
    assert "The race at day 4" in (await bob.command("top", harrow=await code_of(bob))).text
    assert "Harrow" in (await bob.command("top", harrow="nonsense")).text


async def test_an_old_seasons_score_goes_and_the_last_seasons_stays(world, alice):
    for _ in range(3):
        await give_omen_scores(alice, 50)
        await to_the_months_end(world, 5)
        await world.bot.jobs.run_now()
    await give_omen_scores(alice, 50)

    bests = (await alice.export())["bests"]
    assert [best["challenge"] for best in bests if best["board"] == "season"] == [
        "202603",
        "202604",
    ]
    assert len(await world.rows(SERVERS)) == 3


async def test_a_run_from_before_races_enters_the_days_that_it_has_passed(alice):
    game = games.started()
    game.run.days_survived, game.run.history = 5, [(4, 33, 44, 50, 0)]
    await alice.plant(game)
    await alice.command("inventory")
    await alice.edit(lambda game: setattr(game.save, "rules_version", type(game.content.version)()))

    assert "**33 m, 44 tiles**" in (await alice.command("top", harrow=harrow.code(game))).text


async def test_omens_at_another_pace_add_nothing_to_a_seasons_score(world, alice):
    await give_omen_scores(alice, 90, 80)
    await restart_at_pace(world, 2)
    await alice.press(await alice.command("newrun", calling="miner"), "Abandon")

    await give_omen_scores(alice, 30)

    board = await alice.command("top")
    assert "**30 points**" in board.text
    assert "Your omens (1 of 8)" in board.text


async def restart_at_pace(world, pace):
    world.settings = world.settings.model_copy(update={"pace": pace})
    await world.restart()
