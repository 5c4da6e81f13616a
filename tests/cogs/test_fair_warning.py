"""A player is told of every rule that can cost them, and is not misled by a screen's wording."""

import pytest

from game.lifecycle.callings import switch_calling
from game.systems.siege import walls
from tests.support import games


async def test_the_guide_says_which_breach_ends_the_line(alice):
    assert "A third breach ends the line" in (await alice.command("help", topic="heirs")).text


@pytest.mark.parametrize(("breaches", "told"), [(1, False), (2, True), (5, True)])
async def test_the_panel_and_the_warning_say_when_a_breach_would_be_the_last(
    world, alice, breaches, told
):
    game = games.started()
    game.save.maw.breaches = breaches
    await alice.plant(game)
    assert ("Another breach ends the line" in (await alice.command("status")).text) is told

    await world.skip(game.save.forecast.death_at - 3600)

    (warning,) = await alice.dms()
    assert ("Another breach ends the line" in warning.text) is told


async def test_the_third_breach_is_said_to_have_ended_the_line(alice):
    game = games.started()
    game.save.maw.breaches = 2
    await alice.plant(games.fall(game))

    shown = await alice.command("status")

    assert "After a third breach, the survivors scatter." in shown.text
    assert "Carry on" not in shown.buttons


async def test_a_village_without_water_is_said_to_be_dying(world, alice):
    game = games.at_peace()
    games.set_stores(game, food=300, water=0)
    await alice.plant(game)
    await world.skip_hours(1)

    assert "Villagers will die without water." in (await alice.command("status")).text


async def test_the_heirs_first_screen_sums_up_a_large_grave_and_fits_a_phone(alice):
    game = games.started(calling="mason")
    games.stock(game, stone=500, dirt=400, wood=300, clay=100, coal=100, gold=100)
    await alice.plant(games.fall(game))
    assert "up to two thirds" in (await alice.command("status")).text

    shown = await alice.command("carryon")

    stone, rest = (held * game.rules.line.grave_share // 1000 for held in (500, 1000))
    assert f"{stone} stone and {rest} other goods" in shown.text
    assert len([*filter(None, shown.text.splitlines())]) <= 15


async def test_the_heir_is_told_how_long_the_maw_stays_away(alice):
    await alice.plant(games.fall(games.started()))

    assert "The Maw has drawn off for 18 h." in (await alice.command("carryon")).text


async def test_a_fallen_digger_keeps_their_own_calling_in_the_profile(alice):
    game = games.fall(games.started(calling="mason"))
    games.act(game, switch_calling, "hunter")
    await alice.plant(game)

    assert "Mason · taken by the Maw" in (await alice.command("profile")).text


async def test_building_with_the_villagers_stone_says_why_the_end_came_closer(alice):
    game = games.started()
    walls.unlock_standing_orders(game)
    game.save.standing_orders.reserve = 0
    games.stock(game, **game.content.buildings["well"].cost)
    await alice.plant(game)

    shown = await alice.command("build", machine="well")

    assert "would bring the end" in shown.text
    assert "The villagers would have put that stone in the wall." in shown.text


async def test_the_first_dig_is_step_one_and_leaves_a_shift_for_step_two(alice):
    shown = await alice.command("dig")

    assert shown.text.index("That was step 1") < shown.text.index("Step 2 of 5")
    assert not any(label.startswith("Dig all") for label in shown.buttons)


async def test_digging_for_a_metal_points_to_its_ore(alice):
    game = games.started()
    game.save.picks["stone_pick"] = 100
    await alice.plant(game)

    shown = await alice.command("dig", goal="Copper")

    assert "Did you mean **copper ore**?" in shown.text
    assert shown.buttons[0] == "Dig for copper ore"


async def test_after_a_second_breach_every_screen_says_that_the_next_ends_the_line(world, alice):
    game = games.started()
    games.sink_shaft(game, 100)
    game.save.maw.breaches = 1
    await alice.plant(game)
    await world.skip_days(7)

    shown = [(await alice.dms())[-1], await alice.command("status")]
    shown += [await alice.command(name) for name in ("carryon", "wall", "hollow")]
    shown.append(await alice.press(shown[-1], "Go down"))

    assert [each for each in shown if each.text.count("Another breach ends the line") != 1] == []


async def test_a_lone_villagers_warning_says_that_there_will_be_no_heir(world, alice):
    game = games.started(challenges=("lone_villager",))
    await alice.plant(game)

    await world.skip(game.save.forecast.death_at - 3600)

    (warning,) = await alice.dms()
    assert "The next death ends the line:** the run allows no heir." in warning.text


async def test_a_warning_with_no_wall_food_or_water_names_all_that_is_coming(world, alice):
    game = games.started()
    games.set_stores(game, food=0, water=0)
    game.save.maw.fronts[0].walk_seconds = 0
    await alice.plant(game)

    await world.skip((await alice.game()).save.forecast.death_at - 11 * 3600)

    (warning,) = await alice.dms()
    assert "Villagers will die without food and water" in warning.text
    assert "There is no wall, and the Maw is eating the gate" in warning.text
    assert "Uneasy" not in warning.text


async def test_a_warning_of_a_breach_is_not_softened_while_some_wall_stands(world, alice):
    game = games.started()
    games.stock(game, wood=50)
    games.act(game, walls.raise_wall, "wood")
    await alice.plant(game)

    await world.skip((await alice.game()).save.forecast.death_at - 12 * 3600 + 60)

    (warning,) = await alice.dms()
    assert (await alice.game()).save.maw.fronts[0].layers
    assert "falls to the Maw" in warning.text
    assert "Uneasy" not in warning.text
