"""A figure shown is the figure given, and nothing is changed or lost without a word."""

import re

import pytest

from bot.art import from_save
from game.durations import duration_text
from game.grid import STRATUM_TILES
from game.lifecycle import carry_on, harrow
from game.state.run import Cause
from game.systems.digger import looks
from game.systems.mine import digging, terrain
from game.systems.siege import maw
from game.systems.works import crafts
from game.units import DAY, WHOLE
from tests.support import games


def with_effects(game, **effects):
    """Give the run a bonus, through the first perk in the tables."""
    key = next(iter(game.content.perks))
    games.retune(game, perks={key: {"effects": effects}})
    game.save.training.perks.append(key)
    game.refresh_modifiers()
    return game


def test_a_topped_up_order_runs_at_the_speed_that_its_page_promises():
    game = games.at_peace()
    games.stock(game, stone=1_000, wood=1_000, dirt=1_000)
    slow = games.act(game, crafts.craft, "stone_pick").seconds
    with_effects(game, craft_speed=WHOLE)

    topped_up = games.act(game, crafts.craft, "stone_pick")

    assert topped_up.seconds == 2 * crafts.batch_seconds(game, "stone_pick") == slow
    assert games.away(game, slow).crafted == {"stone_pick": 2}


async def test_a_picks_page_gives_the_life_that_it_will_have_under_a_challenge(world, alice):
    game = games.started(challenges=["brittle_world"])
    games.stock(game, stone=100, wood=100)
    await alice.plant(game)

    page = await alice.choose(await alice.command("craft"), "Stone pick")
    await alice.press(page, "Craft 1")
    await world.skip_hours(1)

    life = (await alice.game()).save.picks["stone_pick"]
    assert life < game.content.picks["stone_pick"].durability
    assert f"lasts {life:,} tiles" in page.text


async def test_a_recipes_page_and_its_order_give_the_same_time(alice):
    game = games.late()
    await alice.plant(game)

    page = await alice.choose(await alice.command("craft"), "Brick")

    assert f"in {duration_text(crafts.batch_seconds(await alice.game(), 'brick'))}." in page.text


async def test_a_machines_page_gives_its_output_with_the_runs_bonuses(alice):
    game = games.late()
    await alice.plant(game)

    page = await alice.choose(await alice.command("build"), "Sawmill")

    wood = game.content.buildings["sawmill"].makes["wood"] * game.mods.machine_output / WHOLE
    assert game.mods.machine_output != WHOLE
    assert f"{wood:g} wood" in page.text


async def test_the_surface_says_what_will_not_fit_before_it_is_gathered(alice):
    game = games.started()
    games.set_stores(game, water=game.mods.tower_capacity + game.mods.well_capacity - 20)
    game.save.survival.water.meter = game.save.survival.food.meter = 100 * games.RATION
    await alice.plant(game)

    shown = await alice.press(await alice.command("status"), "Surface")

    assert "only 20 more will fit" in next(x for x in shown.text.splitlines() if "**Water" in x)


async def test_a_shift_in_rubble_says_so(alice):
    game = games.started()
    games.sink_shaft(game, 40)
    games.act(games.fall(game), carry_on.continue_as_relative)
    await alice.plant(game)

    shown = await alice.command("dig")

    cleared = (
        game.save.world.rubble.bit_count() - (await alice.game()).save.world.rubble.bit_count()
    )
    assert f"Cleared {cleared} tiles of rubble" in shown.text
    assert "Dug 0" not in shown.text


async def test_a_new_goal_tells_of_the_plan_that_it_replaced(alice):
    game = games.started()
    planned = digging.plan(game).planned
    await alice.plant(game)

    shown = await alice.command("dig", goal="clay")

    assert int(re.search(r"old plan's (\d+) tiles", shown.text)[1]) in (planned, planned - 1)


async def test_nobody_is_said_to_dig_for_what_has_run_out(alice):
    game = games.started()
    digging.plan(game, "coal")
    assert not digging.is_goal_exhausted(game)
    digging.trim_queue(game)
    rock = sum(1 << tile for tile in range(0, STRATUM_TILES, 7))
    game.save.world.dug = (1 << STRATUM_TILES) - 1 & ~rock | terrain.deposits(game, 0, "coal")
    await alice.plant(game)

    shown = await alice.press(await alice.command("status"), "Mine")

    assert "No more coal is in reach" in shown.text
    assert "Digging **for coal**" not in shown.text


async def test_a_line_has_one_row_of_top_runs_as_it_is_now(alice):
    game = games.started()
    for _ in range(3):
        games.act(games.fall(game, Cause.STARVATION_AWAY), carry_on.continue_as_relative)
        game.run.days_survived += 10
    await alice.plant(game)

    rows = (await alice.command("profile")).text.partition("TOP RUNS__\n")[2].splitlines()

    (row,) = [row for row in rows if "generation" in row]
    assert row.startswith("**30 days**")
    assert row.endswith("generation 4 · still digging")
    assert len((await alice.game()).profile.top_runs) == 3


async def test_a_board_calls_no_fallen_digger_living(world, alice):
    await alice.plant(games.started())
    await world.skip_hours(7)
    await alice.edit(games.fall)
    await alice.command("carryon")

    board = await alice.command("top", board="first_digger")

    assert "line goes on" in board.text
    assert "living" not in board.text


async def test_a_board_is_not_behind_the_callers_own_run_and_leaves_the_returns(world, alice):
    await alice.command("calling", calling="miner")
    await alice.command("dig")
    await world.skip_hours(3)

    board = await alice.command("top", board="tiles")

    assert f"**{(await alice.game()).run.blocks_mined} tiles**" in board.text
    assert "While you were away" in (await alice.command("status")).text


@pytest.mark.parametrize(
    ("command", "typed", "meant"),
    [
        ("craft", {"item": "pick"}, "Did you mean **stone pick**?"),
        ("build", {"machine": "lodge"}, "Did you mean **hunting lodge**?"),
        ("gather", {"what": "stone"}, "Did you mean **rocks**?"),
        ("gather", {"what": "clay"}, "For clay, dig for it"),
        ("craft", {"item": "silo"}, "The silo is a building"),
        ("dig", {"goal": "water"}, "For water, gather it"),
    ],
)
async def test_a_hint_names_what_the_player_meant(alice, command, typed, meant):
    await alice.plant(games.started(calling="miner"))

    assert meant in (await alice.command(command, **typed)).text


async def test_a_veteran_who_asks_for_a_pick_is_offered_the_best_that_is_open(alice):
    game = games.late()
    game.run.depth_reached = 340
    await alice.plant(game)

    assert "Did you mean **star pick" in (await alice.command("craft", item="pick")).text


async def test_a_refused_refill_speaks_of_fuel_and_not_of_another_kiln(alice):
    game = games.started()
    games.place(game, "kiln", loads=0)
    await alice.plant(game)

    refusal = await alice.press(await alice.command("build"), "Refill and repair all")

    assert "not enough in store to keep the kiln going" in refusal.text
    assert "Needs **" in refusal.text


async def test_a_bare_wall_spends_nothing_and_offers_the_move_first(alice):
    game = games.started()
    games.stock(game, stone=10)
    await alice.plant(game)

    shown = await alice.command("wall")
    assert (await alice.game()).save.inventory == {"stone": 10}
    assert shown.controls[0].label == "Raise 10 stone"

    await alice.press(shown, shown.controls[0])
    assert (await alice.game()).save.inventory == {}


async def test_a_new_run_tells_of_the_look_that_it_takes_off_before_and_after(alice):
    game = games.started()
    deed = game.content.looks["cloth_cap"].unlocked_by
    game.profile.lifetime[deed.of] = deed.at_least
    looks.wear(game, "cloth_cap")
    await alice.plant(game)

    asked = await alice.command("newrun", calling="miner")
    started = await alice.press(asked, "Abandon")

    assert "takes off the cloth cap" in asked.text
    assert "back in the wardrobe: the cloth cap" in started.text


@pytest.mark.parametrize("calling", [{}, {"calling": "miner"}])
async def test_a_challenge_added_to_a_typed_harrow_is_told_to_change_it(alice, calling):
    code = harrow.encode(7, 0)

    shown = await alice.command("newrun", harrow=code, challenges="black_rot", **calling)

    assert f"With Black Rot added, this is another race than `{code}`" in shown.text


def test_the_picture_says_calm_only_while_nothing_is_wrong():
    game = games.late(challenges=())
    game.save.maw.bite, (front,) = 1, game.save.maw.fronts
    maw.refresh_threat_state(game)
    assert from_save.surface_scene(game).status == "besieged"

    front.walk_seconds = DAY
    assert from_save.surface_scene(game).status == "calm"

    games.set_stores(game, water=0)
    assert from_save.surface_scene(game).status == "no water"
