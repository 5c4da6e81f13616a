"""A player is told of every rule that can cost them, and is not misled by a screen's wording."""

import pytest

from bot.screens.kit.words import percent
from game.lifecycle.callings import switch_calling
from game.lifecycle.manager import GameManager
from game.state.sections import Judgement
from game.systems.siege import walls
from tests.support import games


async def test_the_guide_gives_the_price_of_a_breach_and_of_hoarding(alice):
    rules = games.started().rules

    line = (await alice.command("help", topic="heirs")).text
    village = (await alice.command("help", topic="village")).text

    assert f"takes {rules.maw.sated_days_hoarded} days off that setback" in line
    assert f"{rules.maw.sated_days_fewer} fewer for each earlier breach" in line
    assert all(percent(share) in village for share in rules.village.fleeing_shares)


@pytest.mark.parametrize("breaches", [0, 1, 5])
async def test_the_share_that_would_flee_is_shown_once_the_maw_is_close(alice, breaches):
    game = games.started()
    game.save.maw.breaches = breaches
    await alice.plant(game)
    assert "flees" not in (await alice.command("status")).text

    await alice.edit(lambda game: games.away(game, game.rules.maw.first_walk_seconds))

    shares = game.rules.village.fleeing_shares
    share = percent(shares[min(breaches, len(shares) - 1)])
    assert f"**{share}** of the village flees" in (await alice.command("status")).text


@pytest.mark.parametrize(("challenges", "told"), [((), True), (("lone_villager",), False)])
async def test_the_warning_speaks_of_hoarding_only_if_an_heir_would_pay(
    world, alice, challenges, told
):
    game = games.started(challenges=challenges)
    await alice.plant(game)
    await world.skip(game.save.forecast.death_at - 3600)

    (warning,) = await alice.dms()

    assert "of the village flees" in warning.text
    assert ("hungrier Maw for the heir" in warning.text) is told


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

    rest = 3 * (100 * game.rules.line.grave_share // 1000)
    assert f"wood and {rest} other goods" in shown.text
    assert len([*filter(None, shown.text.splitlines())]) <= 15


@pytest.mark.parametrize(("stone", "told"), [(0, "set back"), (100_000, "no less hungry")])
async def test_the_heir_is_told_whether_the_breach_sated_the_maw(alice, stone, told):
    game = games.started()
    game.save.maw.bite *= 50
    games.stock(game, stone=stone)
    await alice.plant(games.fall(game))

    assert told in (await alice.command("carryon")).text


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

    assert "closer. The villagers would have put that stone in the wall." in shown.text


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


async def test_an_heir_is_not_told_that_a_village_in_flight_held(world, alice):
    game = games.started()
    await alice.plant(game)
    await world.skip(game.save.forecast.death_at + 1)
    await alice.command("carryon")

    assert (await alice.game()).save.village.judgement is Judgement.TERROR
    assert "the Maw is at the gate" not in (await alice.command("village")).text


async def test_the_panel_names_what_a_gather_button_gathers_and_offers_it_once(alice):
    shown = await alice.command("status")
    for label in ("Dig", "Gather rocks", "Craft a pick", "Raise a wall", "Choose a calling"):
        shown = await alice.press(shown, label)
    shown = await alice.press(shown, "Mason")

    gathered = [label.split()[1] for label in shown.buttons if label.startswith("Gather")]
    assert gathered
    assert len(gathered) == len({*gathered})


async def test_the_wall_menu_promises_no_time_for_blocks_under_standing_orders(alice):
    game = games.started()
    game.save.standing_orders.unlocked, game.save.standing_orders.reserve = True, 0
    game.save.inventory = {"stone": 4, "clay": 4}
    GameManager(game).renew_forecast()
    await alice.plant(game)

    shown = await alice.press(await alice.command("status"), "Wall")

    parts = [part for row in shown.message.components for part in row.children]
    menu = next(part for part in parts if hasattr(part, "options"))
    promises = {option.label: option.description for option in menu.options}
    assert "the villagers will raise these anyway" in promises["4 stone"]
    assert "about +" in promises["4 clay"]
