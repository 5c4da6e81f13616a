"""/craft, /build and /inventory."""

from dataclasses import replace

import pytest

from bot.screens.kit import listing, unlock_words, words
from game.content.progression import Measure, Requirement
from game.content.world import Recipe
from game.durations import duration_text
from game.systems.works import building, machines
from game.units import multiply_goods
from tests.support import games


@pytest.fixture
def content(world):
    return world.bot.content


@pytest.fixture
async def rich(alice):
    game = games.started(calling="miner")
    games.stock(game, **dict.fromkeys(game.content.materials, 500))
    await alice.plant(game)
    return alice


@pytest.mark.parametrize("typed", ["stone_pick", "Stone Pick", " stone pick "])
async def test_an_order_is_paid_at_once_and_delivered_while_away(world, rich, content, typed):
    cost = multiply_goods(content.recipes["stone_pick"].cost, 2)

    reply = await rich.command("craft", item=typed, amount=2)
    assert "Ordered 2 stone picks" in reply.text
    assert "Under way" in reply.text
    assert (await rich.game()).save.inventory["stone"] == 500 - cost["stone"]

    await world.skip_hours(1)
    assert "**Made:** 2 stone picks" in (await rich.command("inventory")).text


async def test_the_largest_button_orders_all_that_can_be_paid_for(alice, content):
    game, each = games.started(), content.recipes["stone_pick"].cost["stone"]
    games.stock(game, stone=7 * each + 1)
    await alice.plant(game)

    page = await alice.press(await alice.command("craft"), "Stone pick")
    await alice.press(page, "Craft 7")

    assert (await alice.game()).save.inventory == {"stone": 1}


async def test_an_amount_with_no_item_is_ordered_by_picking_a_recipe(rich):
    reply = await rich.press(await rich.command("craft", amount=3), "Stone pick")
    assert "Ordered 3 stone picks" in reply.text


@pytest.mark.parametrize("amount", [0, -1, 2**53 - 1])
@pytest.mark.parametrize("item", [{}, {"item": "stone_pick"}])
async def test_a_wild_amount_is_refused_with_its_range(rich, item, amount):
    reply = await rich.command("craft", amount=amount, **item)

    assert reply.private
    assert "must be from 1 to" in reply.text
    assert not (await rich.game()).save.crafts_underway


async def test_what_is_locked_says_why(alice, content):
    locks = (await alice.command("craft")).text
    nearest = content.recipes[listing.split_by_lock(await alice.game(), content.recipes)[1][0]]
    assert (
        f"{words.capital(nearest.name)}: {unlock_words.describe(content, nearest.needs[0])}"
        in locks
    )
    assert "Silo: build a hunting lodge" in (await alice.command("build")).text


async def test_autocomplete_shows_cost_and_stock_and_starts_no_run(rich, bob, content):
    stone = content.recipes["stone_pick"].cost["stone"]
    wood = content.buildings["hunting_lodge"].cost["wood"]

    offered = await rich.autocomplete("craft", "item", "Stone P")
    assert offered == {f"stone pick · {stone} stone (have 500)": "stone_pick"}
    (name,) = await bob.autocomplete("build", "machine", "hunting")
    assert f"{wood} wood (have 0)" in name
    assert await bob.game() is None


async def test_a_new_machine_shows_how_long_its_tank_lasts_in_real_time(alice):
    game = games.started(pace=2)
    games.stock(game, **dict.fromkeys(game.content.materials, 500))
    await alice.plant(game)

    reply = await alice.command("build", machine="Hunting Lodge")

    left = machines.seconds_left(await alice.game(), "hunting_lodge")
    assert "Built a hunting lodge" in reply.text
    assert f"{duration_text(left // 2)} of fuel" in reply.text


async def test_a_machine_is_refilled_and_switched_from_its_page(rich, content):
    await rich.edit(lambda game: games.place(game, "hunting_lodge", loads=0))
    lodge = content.buildings["hunting_lodge"]

    page = await rich.press(await rich.command("build"), "Hunting lodge")
    assert "dry" in page.text
    page = await rich.press(page, "Switch off")
    assert not (await rich.game()).save.machines["hunting_lodge"].on
    page = await rich.press(page, "Switch on")
    assert (await rich.game()).save.machines["hunting_lodge"].on

    reply = await rich.press(page, "Refill")
    assert f"−{lodge.load['wood'] * lodge.tank} wood" in reply.text


async def test_a_worn_pump_is_repaired_with_the_rest(rich):
    await rich.edit(lambda game: games.place(game, "pump", loads=0))
    yard = await rich.command("build")
    assert "worn out" in yard.text

    assert "until repair" in (await rich.press(yard, "Refill and repair all")).text


async def test_a_table_of_sixty_buildings_is_paged_and_the_last_can_be_built(world, rich, content):
    sheds = {f"shed_{n}": replace(content.buildings["well"], name=f"shed {n}") for n in range(40)}
    await world.restart(replace(content, buildings=content.buildings | sheds))

    last_page = await rich.press(await rich.command("build"), "Next")
    await rich.press(await rich.press(last_page, "Shed 39"), "Build it")

    assert building.count_built(await rich.game(), "shed_39") == 1
    assert len(await rich.autocomplete("build", "machine")) == 25


async def test_the_stores_list_every_material_held(rich, content):
    text = (await rich.command("inventory")).text
    assert all(f"**500** {material.name}" in text for material in content.materials.values())


def test_what_waits_on_a_late_day_is_listed_after_what_comes_sooner():
    def waiting(**needs):
        asked = [Requirement(measure=Measure(name), at_least=n) for name, n in needs.items()]
        return Recipe(name="thing", cost={}, seconds=1, needs=asked)

    table = {
        "late": waiting(depth=50, days=900),
        "deep": waiting(depth=300),
        "soon": waiting(days=5),
    }

    assert listing.split_by_lock(games.started(), table)[1] == ["soon", "deep", "late"]
