import pytest

from game.durations import duration_text
from game.grid import DEPTH
from game.lifecycle import hollow
from tests.support import games
from tests.support.screen_amounts import amounts_in_away_summary


async def test_the_very_first_reply_states_the_goal_and_offers_no_dms(alice):
    first, second = await alice.command("dig"), await alice.command("status")

    assert "as many days as you can" in first.text
    assert "DMs are on" in first.text
    assert "No DMs" in first.buttons
    assert "DMs are on" not in second.text


async def test_a_first_command_that_is_refused_still_states_the_goal(alice):
    refusal = await alice.command("carryon")

    assert "as many days as you can" in refusal.text
    assert "No DMs" in refusal.buttons


async def test_no_dms_silences_the_warning_and_the_death(world, alice):
    await alice.press(await alice.command("calling", calling="miner"), "No DMs")
    await world.skip_days(7)

    assert (await alice.game()).run.is_dead
    assert await alice.dms() == []


async def test_five_beats_of_one_button_each_lead_to_a_running_clock(alice):
    shown = await alice.command("status")
    beats = ["Dig", "Gather rocks", "Raise a wall", "Work", "Choose a calling"]
    for number, label in enumerate(beats, 1):
        assert f"Step {number} of 5" in shown.text
        assert "clock is stopped" in shown.text
        assert shown.buttons[0] == label
        shown = await alice.press(shown, shown.controls[0])
    shown = await alice.press(shown, "Mason")

    run = (await alice.game()).run
    assert (run.calling, run.tutorial_clock_frozen) == ("mason", False)
    assert "Left alone" in shown.text
    assert "Step" not in shown.text
    assert not (await alice.game()).save.tasks.is_goal_chosen
    await alice.press(shown, "Work")
    assert "hunting_lodge" in (await alice.game()).save.machines


async def test_skipping_the_tutorial_goes_to_the_calling_and_starts_no_clock(alice):
    shown = await alice.press(await alice.command("status"), "Skip tutorial")

    assert "No calling" in shown.buttons
    assert (await alice.game()).run.tutorial_clock_frozen


@pytest.mark.parametrize(
    "command", ["status", "dig", "gather", "wall", "calling", "lineage", "pause"]
)
async def test_whichever_command_comes_first_shows_the_returns_and_only_once(world, alice, command):
    await alice.plant(games.started(calling="miner"))
    await alice.command("dig")
    before = await alice.game()
    await world.skip_hours(8)
    dirt = (await alice.game()).save.inventory["dirt"] - before.save.inventory.get("dirt", 0)

    first, second = await alice.command(command), await alice.command("status")

    assert first.embeds[0].description.startswith("**While you were away** (8 h)")
    assert amounts_in_away_summary(before.content, first.text)["Dug"]["dirt"] == dirt
    assert "While you were away" not in second.text


@pytest.mark.parametrize("pace", [1, 60])
async def test_the_forecast_and_the_timers_are_in_real_time(world, alice, pace):
    game = games.started(pace=pace)
    await alice.plant(game)
    planted_at, ahead = world.now, game.save.forecast

    shown, now = await alice.command("status"), (await alice.game()).save.clock.seconds

    stamp = int(shown.text.partition("<t:")[2].partition(":")[0])
    assert stamp == pytest.approx(planted_at + ahead.death_at / pace, abs=2)
    assert duration_text(-(-(game.rules.maw.first_walk_seconds - now) // pace)) in shown.text


async def test_the_panel_shows_the_elders_goal_and_an_open_tale(alice):
    game = games.started()
    key, request = next(iter(game.content.tales.items()))
    game.save.council.request = key
    await alice.plant(game)

    shown = await alice.command("status")

    assert next(iter(game.content.goals.values())).name in shown.text
    assert request.name in shown.text
    assert f"Hear {game.content.cast[request.who].name}" in shown.buttons


async def test_a_paused_run_loses_no_time_and_resumes_with_a_press(world, alice):
    await alice.plant(games.started())
    paused = await alice.command("pause")
    seconds = (await alice.game()).save.clock.seconds
    await world.skip_days(10)

    assert "Paused" in paused.text
    assert "<t:" not in paused.text
    refusal = await alice.command("dig")
    assert refusal.private
    await alice.press(refusal, "Resume")
    clock = (await alice.game()).save.clock
    assert (clock.is_paused, clock.seconds) == (False, seconds)


async def test_a_second_pause_command_resumes(alice):
    await alice.plant(games.started())
    await alice.command("pause")

    assert "Left alone" in (await alice.command("pause")).text


async def test_the_panel_leads_back_into_an_open_expedition(alice):
    game = games.late()
    games.act(game, hollow.enter)
    await alice.plant(game)

    assert (await alice.command("status")).buttons == ["Back to the Hollow"]


async def test_a_surge_is_announced_a_shift_ahead_and_told_when_it_comes(alice):
    game = games.late()
    game.save.hands.glare_seconds = game.rules.maw.surge_every_seconds
    await alice.plant(game)

    shown = await alice.choose(await alice.command("status"), "Mine")
    assert "Your next shift will draw a surge" in shown.text
    shown = await alice.command("dig", shifts=1)
    assert "drew a surge" in shown.text
    assert "Your next shift" not in shown.text


async def test_a_surge_that_one_press_of_many_shifts_would_reach_is_announced(alice):
    game = games.late()
    work, every = game.rules.shifts.work_seconds, game.rules.maw.surge_every_seconds
    game.save.hands.glare_seconds = every - 3 * work
    game.save.hands.shift_seconds = 3 * game.rules.shifts.regain_seconds
    await alice.plant(game)
    panel = await alice.command("status")

    for page in ("Mine", "Surface"):
        assert "Your third shift from now" in (await alice.choose(panel, page)).text
        panel = await alice.command("status")


async def test_a_new_look_is_announced_once(alice):
    game = games.started()
    deed = game.content.looks["cloth_cap"].unlocked_by
    game.profile.lifetime[deed.of] = deed.at_least - 1
    await alice.plant(game)

    first, second = await alice.command("dig"), await alice.command("dig")

    assert "New in the wardrobe: cloth cap." in first.text
    assert "wardrobe" not in second.text


async def test_a_death_is_told_as_news_only_once(world, alice):
    await alice.command("calling", calling="miner")
    await world.skip_days(7)

    first, second = await alice.command("inventory"), await alice.command("inventory")

    name = (await alice.game()).run.villager_name
    assert any(line.startswith("⚠️") and name in line for line in first.text.splitlines())
    assert name not in second.text


async def test_the_optional_dms_each_offer_work_and_a_way_to_stop_them(world, alice):
    await world.bot.jobs.run_now()  # A new database owes a daily tick at once.
    game = games.started()
    wanted = game.profile.settings
    wanted.dms = dict.fromkeys(("queue_empty", "shifts_full", "digest"), True)
    await alice.plant(game)
    await alice.command("dig", tiles=20)
    await world.skip_hours(24)

    dms = await alice.dms()

    for subject in ("nothing left to dig", "fully rested", "first of the line"):
        (dm,) = [dm for dm in dms if subject in dm.embeds[0].title]
        assert dm.buttons[-2:] == ["Open the panel", "No DMs"]
        assert "Left alone" in dm.text


async def test_nobody_at_the_bottom_of_the_world_is_said_to_dig_deeper(alice):
    game = games.started()
    game.run.depth_reached = DEPTH - 1
    await alice.plant(game)

    assert "Digging **the deepest rock**" in (await alice.command("dig")).text
