import pytest

from game.durations import duration_text
from game.state.siege import Side
from game.systems.digger import hand_work
from game.systems.mine.task_queue import TaskQueue
from game.systems.siege import walls
from tests.support import games


@pytest.fixture
async def digger(alice):
    game = games.started(calling="miner")
    games.stock(game, stone=10)
    await alice.plant(game)
    return alice


async def test_one_press_spends_every_shift(digger):
    shown = await digger.command("dig")
    shown = await digger.press(shown, "Dig all")

    game = await digger.game()
    assert hand_work.shifts_left(game) == 0
    assert f"in {game.rules.shifts.max_saved - 1} shifts" in shown.text
    assert [*shown.files] == ["cross-section.png"]


async def test_the_menu_of_goals_replans_without_spending_a_shift(digger):
    await digger.choose(await digger.press(await digger.command("status"), "Mine"), "Clay")

    game = await digger.game()
    assert game.save.tasks.goal == "clay"
    assert hand_work.shifts_left(game) == game.rules.shifts.max_saved


async def test_the_queue_masks_hidden_tiles_and_can_be_trimmed_and_cleared(digger):
    listed = await digger.press(await digger.command("dig"), "Queue")
    tasks = TaskQueue(await digger.game()).listing()
    hidden = sum(task.material_id is None for task in tasks)
    assert f"{hidden} unseen ground" in listed.text

    listed = await digger.press(listed, "Drop the last 10 tiles")
    assert len((await digger.game()).save.tasks.tiles) == len(tasks) - 10
    await digger.press(listed, "Clear the queue")
    assert (await digger.game()).save.tasks.tiles == []


async def test_gathering_says_what_it_brought_in_text_alone(digger):
    shown = await digger.command("gather", what=" Wood ", shifts=2)

    wood = (await digger.game()).save.inventory["wood"]
    assert f"Gathered {wood} wood in 2 shifts" in shown.text
    assert not shown.files


async def test_raising_wall_says_exactly_how_far_the_forecast_moved(digger):
    before = (await digger.game()).save.forecast.death_at
    shown = await digger.command("wall", material="stone", blocks=2)
    after = (await digger.game()).save.forecast.death_at

    assert "Raised 2 stone" in shown.text
    assert f"That bought **{duration_text(after - before)}**" in shown.text


async def test_the_wall_menu_raises_on_the_front_that_is_shown(alice):
    game = games.started(challenges=["two_fronts"])
    games.stock(game, stone=10)
    await alice.plant(game)

    shown = await alice.press(await alice.press(await alice.command("status"), "Wall"), "West wall")
    await alice.choose(shown, "10 stone")

    fronts = (await alice.game()).save.maw.fronts
    assert {f.side: walls.blocks_in(f.layers) for f in fronts} == {Side.EAST: 0, Side.WEST: 10}


async def test_standing_orders_take_materials_and_a_reserve(digger):
    await digger.edit(walls.unlock_standing_orders)

    shown = await digger.choose(await digger.command("wall"), "Clay", "Brick")
    shown = await digger.choose(shown, "Keep 0 of each in store")

    orders = (await digger.game()).save.standing_orders
    assert (orders.materials, orders.reserve) == (["clay", "brick"], 0)
    assert "clay or brick" in shown.text


@pytest.mark.parametrize(
    ("command", "option"),
    [("dig", "shifts"), ("dig", "tiles"), ("gather", "shifts"), ("wall", "blocks")],
)
async def test_a_wild_amount_gets_a_refusal_that_names_the_range(digger, command, option):
    for amount in (0, -1, 2**53 - 1):
        shown = await digger.command(command, **{option: amount})

        assert shown.private
        assert f"`{option}` must be from 1 to" in shown.text
        assert f"not {amount:,}" in shown.text
    assert (await digger.game()).save.inventory == {"stone": 10}


async def test_a_shortage_says_what_is_missing_and_leads_to_it(digger):
    refusal = await digger.command("wall", material="stone", blocks=12)

    assert "Needs **12 stone**, you have 10: dig for it in the Loam" in refusal.text
    await digger.press(refusal, "Dig for stone")
    assert (await digger.game()).save.tasks.goal == "stone"


async def test_a_near_miss_suggests_the_match(digger):
    assert "Did you mean **iron ore**?" in (await digger.command("dig", goal="irn ore")).text


async def test_the_wait_for_a_shift_is_in_real_time(alice):
    game = games.started(pace=10)
    game.save.hands.shift_seconds = 0
    await alice.plant(game)

    refusal = await alice.command("gather")

    wait = hand_work.seconds_until(await alice.game(), 1)
    assert f"comes in {duration_text(-(-wait // 10))}." in refusal.text


async def test_autocomplete_shows_the_stock_and_starts_no_run(digger, bob):
    ((name, value),) = (await digger.autocomplete("dig", "goal", "Sto")).items()
    blocks = await digger.autocomplete("wall", "material")

    assert (name, value) == ("Stone · 10 in store", "stone")
    assert next(iter(blocks.values())) == "stone"
    assert "wood" in (await bob.autocomplete("gather", "what")).values()
    assert await bob.game() is None
