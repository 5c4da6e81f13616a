"""Work and Brace through the real buttons: what they say, what they do, and when they refuse."""

import re

import pytest

from bot.routes import codec
from game import routine
from game.durations import duration_text
from game.idle import forecast
from game.lifecycle.manager import GameManager
from game.refusals import Reason, Refusal
from game.state.run import Cause
from game.state.siege import Layer
from game.systems.digger import gathering, hand_work, skills
from game.systems.siege import walls
from game.systems.works import building
from game.units import HOUR, HP
from tests.support import games
from tests.support.world import forge

ALREADY_DONE = "The chores are already done"
LEAVES = r"\*\*{}\*\* .* It leaves about \*\*(.+?)\*\*\."


def renewed(game):
    GameManager(game).renew_forecast()
    return game


def calm(**stock):
    game = games.started(calling="miner")
    game.save.maw.fronts[0].walk_seconds = 200 * HOUR
    games.stock(game, **({"dirt": 200, "stone": 40, "wood": 60} | stock))
    return renewed(game)


def threatened(hours, **stock):
    """The Maw is that many hours from a gate of nothing, and the digger has spent every shift."""
    game = games.started(calling="miner")
    games.act(game, gathering.gather, "wood", game.rules.shifts.max_saved)
    games.act(game, games.digging.plan)
    games.set_stores(game, 10_000, 10_000)
    game.save.inventory, game.save.maw.bite = stock, 1_000
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = hours * HOUR, 1
    return renewed(game)


def holdings(game):
    save = game.save
    built = {key: machine.count for key, machine in save.machines.items()}
    return save.inventory, built, save.tasks.positions, hand_work.shifts_left(game)


async def test_work_is_first_does_what_it_said_and_then_gives_way_to_refresh(alice):
    await alice.plant(calm())
    panel = await alice.command("status")

    done = await alice.press(panel, panel.controls[0])

    game = await alice.game()
    assert (panel.buttons[0], done.buttons[0]) == ("Work", "Refresh")
    assert "Work" not in done.buttons
    assert done.message.id == panel.message.id
    assert "will order a stone pick, build a hunting lodge" in panel.text
    assert "You ordered a stone pick, built a hunting lodge" in done.text
    assert re.search(r"raised \d+ blocks of wall", done.text)
    assert building.count_built(game, "hunting_lodge") == 1
    assert not hand_work.shifts_left(game)
    saving_for = game.content.buildings[routine.saving_for(game)].name
    assert re.search(f"Work is saving for an?(other)? {saving_for}", done.text)


async def test_a_calm_panel_has_no_brace_and_makes_no_forecast(alice, monkeypatch):
    await alice.plant(calm())
    monkeypatch.setattr(forecast, "copy_of", lambda _: pytest.fail("It simulated."))

    panel = await alice.command("status")

    assert "**Work** will" in panel.text
    assert "leaves" not in panel.text
    assert "Brace" not in panel.buttons


async def test_a_perk_is_chosen_on_the_panel_and_work_is_next(alice):
    game = calm()
    game.run.days_survived = 6
    games.act(game, skills.earn, "digging", game.rules.skills.node_xp[1])
    pair = skills.next_perk_choice(game)
    await alice.plant(renewed(game))
    panel = await alice.command("status")

    chosen = await alice.press(panel, panel.controls[1])

    assert panel.buttons[:3] == [*(game.content.perks[key].name for key in pair), "Work"]
    assert (await alice.game()).save.training.perks == [pair[1]]
    assert chosen.buttons[0] == "Work"


@pytest.mark.parametrize(("run", "label"), [(calm, "Work"), (threatened, "Brace")])
async def test_a_double_press_does_the_chores_once_and_keeps_the_result(alice, run, label):
    await alice.plant(calm() if run is calm else threatened(30, steel=20))
    panel = await alice.command("status")
    button = next(control for control in panel.controls if control.label == label)
    expected = await alice.game()
    GameManager(expected).act(routine.work if label == "Work" else routine.brace)

    result = await alice.press(panel, button)
    second = await forge(alice, codec.split(button.custom_id)[1])

    assert holdings(await alice.game()) == holdings(expected)
    assert (second.private, ALREADY_DONE in second.text) == (True, True)
    assert "You " in result.text
    assert second.message.id != result.message.id


async def test_a_work_button_from_before_a_pause_changes_nothing(alice):
    await alice.plant(calm())
    panel = await alice.command("status")
    await alice.command("pause")
    before = (await alice.game()).save

    refusal = await alice.press(panel, "Work")

    assert "The run is paused" in refusal.text
    assert (await alice.game()).save == before


async def test_a_chore_that_is_refused_does_not_stop_the_others(alice, monkeypatch):
    def refuse(*_):
        raise Refusal(Reason.BUILT_OUT)

    await alice.plant(calm())
    monkeypatch.setattr(building, "build", refuse)

    done = await alice.press(await alice.command("status"), "Work")

    game = await alice.game()
    assert ("built" in done.text, "raised" in done.text) == (False, True)
    assert (game.save.machines, hand_work.shifts_left(game)) == ({}, 0)


@pytest.mark.parametrize("surges", [True, False])
async def test_the_result_names_a_surge(alice, surges):
    game = calm()
    game.save.maw.fronts[0].walk_seconds = 0
    game.save.maw.fronts[0].layers = [Layer("stone", 90_000 * HP, 150 * HP)]
    game.save.hands.glare_seconds = game.rules.maw.surge_every_seconds - 1 if surges else 0
    game.save.hands.shift_seconds = 2 * game.rules.shifts.regain_seconds
    await alice.plant(renewed(game))

    assert ("drew a surge" in (await alice.command("work")).text) == surges


@pytest.mark.parametrize(
    ("hours", "buttons"),
    [(61, ["Work", "Refresh"]), (30, ["Work", "Brace"]), (13, ["Brace", "Work"])],
)
async def test_brace_appears_under_60_hours_and_is_first_under_14(alice, hours, buttons):
    game = threatened(hours, iron=40, dirt=10, wood=60, stone=6)
    await alice.plant(game)

    panel = await alice.command("status")

    assert [name for name in panel.buttons if name in buttons] == buttons
    assert panel.buttons[0] == buttons[0]
    assert ("at the cost of growth" in panel.text) == (hours < 60)


@pytest.mark.parametrize("hours", [30, 8])
async def test_brace_is_not_offered_if_work_would_last_as_long(alice, hours):
    game = threatened(hours, brick=40)  # Both would raise it all.
    await alice.plant(game)

    panel = await alice.command("status")

    assert routine.preview(game, routine.BRACE)
    assert (panel.buttons[0], "Brace" in panel.buttons) == ("Work", False)


@pytest.mark.parametrize("label", ["Work", "Brace"])
async def test_each_leaves_about_as_long_as_it_said_in_whole_hours(alice, label):
    await alice.plant(threatened(18, iron=5, dirt=30, wood=60, stone=6))
    panel = await alice.command("status")

    await alice.press(panel, label)

    left = forecast.seconds_left(await alice.game())
    unit = HOUR if left < 24 * HOUR else 3 * HOUR
    said = re.search(LEAVES.format(label), panel.text)[1]
    assert said == duration_text(round(left / unit) * unit)


async def test_a_warning_of_the_maw_offers_brace(world, alice):
    await alice.plant(game := threatened(13, steel=4))
    await world.skip_hours(2)
    (warning,) = await alice.dms()

    done = await alice.press(warning, "Brace")

    assert warning.buttons[0] == "Brace"
    assert "That bought" in done.text
    assert (await alice.game()).save.forecast.death_at > game.save.forecast.death_at + HOUR


@pytest.mark.parametrize(
    ("good", "cause"), [("food", Cause.STARVATION_AWAY), ("water", Cause.DEHYDRATION_AWAY)]
)
async def test_a_warning_of_hunger_or_thirst_offers_brace(world, alice, good, cause):
    game = games.started(calling="miner")
    game.save.maw.fronts[0].walk_seconds = 900 * HOUR
    games.set_stores(game, **({"food": 10_000, "water": 10_000} | {good: 0}))
    await alice.plant(renewed(game))
    await world.skip(forecast.seconds_left(game) - 10 * HOUR)
    (warning,) = await alice.dms()

    done = await alice.press(warning, "Brace")

    assert game.save.forecast.cause is cause
    assert f"gathered {good}" in done.text
    assert forecast.seconds_left(await alice.game()) > 24 * HOUR


async def test_a_warning_and_the_panel_say_so_when_no_press_would_help(world, alice):
    game = threatened(2)
    game.save.maw.bite = 1_000_000
    await alice.plant(renewed(game))
    await world.skip(60)

    (warning,), panel = await alice.dms(), await alice.command("status")

    assert (warning.buttons[0], panel.buttons[0]) == ("Pause", "Refresh")
    assert all("Neither Work nor Brace can" in shown.text for shown in (warning, panel))


async def test_an_old_brace_button_spends_nothing_but_the_command_braces_at_any_time(alice):
    await alice.plant(calm(iron=20))

    refusal = await forge(alice, "Brace[false]")
    assert "no longer near" in refusal.text
    assert (await alice.game()).save.inventory["iron"] == 20

    assert "Braced." in (await alice.command("work", brace=True)).text
    assert "iron" not in (await alice.game()).save.inventory


def with_wall_that_work_would_spend(bite):
    """The villagers would raise all the stone in store, and Work wants some of it for a pick."""
    game = games.started(calling="miner")
    front, game.save.maw.bite = game.save.maw.fronts[0], bite
    game.run.days_survived, game.run.village_chain_done, front.walk_seconds = 1, True, 0
    games.set_stores(game, 200, 200)
    walls.unlock_standing_orders(game)
    game.save.standing_orders.reserve, game.save.hands.shift_seconds = 0, 0
    game.save.world.dug = (1 << games.WIDTH * 200) - 1  # Nothing is left to dig.
    each = walls.block_hp(game, "stone")
    front.layers.append(Layer("stone", 10 * each, each))
    games.place(game, "hunting_lodge")
    games.stock(game, stone=24, wood=60, clay=60)
    return renewed(game)


async def test_work_that_trades_hours_for_growth_asks_nothing_while_a_day_is_left(alice):
    await alice.plant(with_wall_that_work_would_spend(bite=300))

    done = await alice.command("work")

    assert re.search(r"That brought the end \*\*\d+ h.*\*\* closer", done.text)


async def test_work_that_would_leave_under_a_day_asks_first_unless_its_button_said_so(alice):
    game = with_wall_that_work_would_spend(bite=1_500)
    await alice.plant(game)

    question = await alice.command("work")
    assert "Do it anyway" in question.buttons
    assert holdings(await alice.game()) == holdings(game)

    panel = await alice.command("status")
    assert re.search(LEAVES.format("Work"), panel.text)
    assert "The work is done" in (await alice.press(panel, "Work")).text


@pytest.mark.parametrize("way", ["command", "button", "command with a shift"])
async def test_work_keeps_to_a_chosen_goal_until_it_is_handed_back(world, alice, way):
    await alice.plant(calm(clay=900))
    mine = await alice.command("dig", goal="clay")

    done = await alice.command("work")
    assert "Work digs for clay, as you chose" in done.text
    assert (await alice.game()).save.tasks.goal == "clay"

    await world.skip_hours(6)
    shifts = hand_work.shifts_left(await alice.game())
    if way == "button":
        await alice.press(mine, "Let Work choose")
    else:
        await alice.command("dig", goal="Auto", **({} if way == "command" else {"shifts": 1}))
    assert hand_work.shifts_left(await alice.game()) == shifts - way.endswith("shift")
    assert "as you chose" not in (await alice.command("work")).text
    assert (await alice.game()).save.tasks.goal != "clay"


@pytest.mark.parametrize("page", ["wall", "relics"])
async def test_the_cap_on_free_wall_is_told_only_where_it_binds(alice, page):
    told = []
    for max_relief in (1_000, 10):
        game = games.started()
        game.save.relics.kept = {next(iter(game.content.rooms)): relic_that_gives_wall(game)}
        games.retune(game, rules={"maw": {"max_relief": max_relief}})
        await alice.world.restart(game.content)
        await alice.plant(renewed(game))
        told.append("can undo at most **1%** of the Maw's bite" in (await alice.command(page)).text)

    assert told == [False, True]


def relic_that_gives_wall(game):
    relics = game.content.relics.items()
    return next(key for key, relic in relics if any(deal.wall for deal in relic.gift.at_dawn))


async def test_the_ledger_does_not_blame_the_maw_for_wall_that_work_replaced(alice):
    game = calm(brick=50)
    each = walls.block_hp(game, "dirt")
    game.save.maw.fronts[0].layers = [Layer("dirt", walls.capacity(game) * each, each)]
    await alice.plant(renewed(game))

    ledger = await alice.press(await alice.command("work"), "Ledger")

    assert "HP of wall (replaced by better)" in ledger.text
    assert "(the Maw)" not in ledger.text


async def test_a_spare_of_the_pick_in_hand_is_called_another(alice, monkeypatch):
    game = calm()
    game.save.picks, game.run.village_chain_done = {"copper_pick": 300}, True
    await alice.plant(renewed(game))
    monkeypatch.setattr(routine, "saving_for", lambda _: "copper_pick")

    assert "Work is saving for another copper pick." in (await alice.command("work")).text
