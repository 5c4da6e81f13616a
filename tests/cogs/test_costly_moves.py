"""A move that brings the end over an hour closer says so first, and a bad one is never urged."""

import re

import pytest
from discord import ButtonStyle

from game.durations import duration_text
from game.idle import forecast
from game.idle.try_move import Baseline
from game.lifecycle.manager import GameManager
from game.state.siege import CurrentOmen, Layer, Reward
from game.systems.digger import skills
from game.systems.omens import answers
from game.systems.people import tales
from game.systems.siege import walls
from game.units import DAY, HOUR
from tests.support import games
from tests.support.world import forge

ASKED = re.compile(r"would bring the end (?:more than )?\*\*(.+?)\*\* closer")


def besieged(bite=1_000, **wall):
    """Day 1, with the Maw at a wall of these blocks, outermost first, and the stores full."""
    game = games.started(calling="miner")
    front, game.save.maw.bite = game.save.maw.fronts[0], bite
    game.run.days_survived, game.run.village_chain_done, front.walk_seconds = 1, True, 0
    games.set_stores(game, 10_000, 10_000)
    for material, blocks in wall.items():
        each = walls.block_hp(game, material)
        front.layers.append(Layer(material, blocks * each, each))
    return game


def before_the_sigh():
    """The answer is paid in stone, which the standing orders would have put in the wall."""
    game = besieged(bite=300, stone=20)
    walls.unlock_standing_orders(game)
    game.save.standing_orders.reserve = 0
    game.save.omens.current = CurrentOmen("sigh", game.run.days_survived + 30, Reward.TIME)
    games.stock(game, **answers.open_offering(game).costs)
    return game


def nearly_full_of_fossil_rock():
    """Brick has more HP than stone, and pushes it out, but stone lasts three times as long."""
    game = besieged(bite=6_000)
    game.save.relics.kept = {next(iter(game.content.rooms)): "stubborn_fossil"}
    game.refresh_modifiers()
    each = walls.block_hp(game, "stone")
    game.save.maw.fronts[0].layers = [Layer("stone", (walls.capacity(game) - 2) * each, each)]
    games.stock(game, brick=300)
    return game


def living_on_standing_orders():
    game = besieged(bite=300, stone=20)
    walls.unlock_standing_orders(game)
    game.save.standing_orders.reserve = 0
    games.stock(game, **game.content.buildings["well"].cost)
    return game


def style_of(shown, label):
    parts = (part for row in shown.message.components for part in row.children)
    return next(part.style for part in parts if label in (getattr(part, "label", None) or ""))


async def death_at(player):
    return (await player.game()).save.forecast.death_at


async def pay_the_omen(alice):
    return await alice.press(await alice.command("omen"), "Pay now")


async def raise_the_brick(alice):
    return await alice.press(await alice.command("wall"), "Raise 300 brick")


async def type_the_brick(alice):
    return await alice.command("wall", material=" Brick" + "!" * 90)


async def build_a_well(alice):
    return await alice.command("build", machine="well")


async def order_all_but_stone(alice):
    page = await alice.command("wall")
    checklist = next(c.custom_id for c in page.controls if "OrderMaterials" in c.custom_id)
    others = [c for c in page.controls if c.custom_id == checklist and c.value != "stone"]
    return await alice.choose(page, *(control.label for control in others))


@pytest.mark.parametrize(
    ("run", "move"),
    [
        (before_the_sigh, pay_the_omen),
        (nearly_full_of_fossil_rock, raise_the_brick),
        (nearly_full_of_fossil_rock, type_the_brick),
        (living_on_standing_orders, build_a_well),
        (living_on_standing_orders, order_all_but_stone),
    ],
)
async def test_a_costly_move_waits_for_a_yes_and_then_costs_what_was_said(world, alice, run, move):
    game = run()
    await alice.plant(game)
    before = await death_at(alice)

    question = await move(alice)
    unchanged = await alice.game()
    assert (unchanged.save.inventory, await death_at(alice)) == (game.save.inventory, before)
    assert style_of(question, "Do it anyway") is ButtonStyle.danger
    await world.restart()
    done = await alice.press(question, "Do it anyway")

    lost = before - await death_at(alice)
    assert lost > HOUR
    assert ASKED.search(question.text)[1] == duration_text(lost)
    assert f"That brought the end **{duration_text(lost)}** closer" in done.text


async def test_a_move_that_costs_under_an_hour_is_made_at_once(alice):
    game = besieged(bite=3_000, stone=20)
    game.save.hands.glare_seconds = game.rules.maw.surge_every_seconds - 1
    await alice.plant(game)

    shown = await alice.command("gather", what="wood")

    assert "Gathered 14 wood" in shown.text
    assert re.search(r"That brought the end \*\*\d+ min\*\* closer", shown.text)


async def test_a_yes_from_before_the_materials_changed_orders_nothing(alice):
    game = living_on_standing_orders()
    await alice.plant(game)
    # An older table had one more row above brick, so this bit meant brick there.
    brick = 1 << [*game.content.materials].index("brick") + 1

    shown = await forge(alice, f"OrderMaterials[[],{brick}]!999999")

    assert "That choice has passed" in shown.text
    assert (await alice.game()).save.standing_orders == game.save.standing_orders


async def test_a_yes_does_not_cover_a_cost_that_has_since_grown(alice):
    await alice.plant(living_on_standing_orders())
    question = await order_all_but_stone(alice)
    await alice.edit(lambda game: games.stock(game, stone=1_000))

    again = await alice.press(question, "Do it anyway")

    assert ASKED.search(again.text)[1] != ASKED.search(question.text)[1]
    assert "stone" in (await alice.game()).save.standing_orders.materials


@pytest.mark.parametrize(
    ("run", "page", "label"),
    [
        (before_the_sigh, "omen", "Pay now"),
        (nearly_full_of_fossil_rock, "wall", "Raise 300 brick"),
    ],
)
async def test_a_move_is_highlighted_unless_it_only_loses_time(alice, run, page, label):
    await alice.plant(run())
    assert style_of(await alice.command(page), label) is ButtonStyle.secondary

    game = run()
    game.save.relics.kept.clear()
    game.save.standing_orders.unlocked = False
    game.refresh_modifiers()
    await alice.plant(game)
    assert style_of(await alice.command(page), label) is ButtonStyle.primary


def water_lost(rations_before, rations_after):
    """Return what is asked about when a village of 40, at peace, gives its water away."""
    game = games.at_peace()
    games.set_stores(game, food=100_000, water=rations_before)
    manager = GameManager(game)
    manager.renew_forecast()
    before, baseline = game.save.forecast, Baseline(game)
    manager.act(lambda game: games.set_stores(game, water=rations_after))
    return before, game.save.forecast, baseline.loss(game)


def test_a_cost_is_asked_about_only_if_it_leaves_the_end_within_16_dawns():
    before, after, loss = water_lost(600, 400)
    assert before.death_at - HOUR > after.death_at > after.made_at + 16 * DAY
    assert loss is None

    before, after, loss = water_lost(600, 100)
    assert (loss.seconds, loss.at_least) == (before.death_at - after.death_at, False)


def test_a_cost_is_found_though_the_last_forecast_had_no_death():
    before, after, loss = water_lost(100_000, 100)

    assert before.death_at is None
    assert (loss.seconds, loss.at_least) == (before.horizon - after.death_at, True)


def test_the_question_before_a_gamble_does_not_tell_how_it_will_turn_out():
    losses, deaths = set(), set()
    for luck in range(8):
        game = besieged(stone=150)
        game.save.seeds.luck = luck
        game.save.council.request, game.save.council.request_day = "parley", 1_000
        manager = GameManager(game)
        manager.renew_forecast()
        baseline = Baseline(game)

        manager.act(lambda game: tales.answer(game, next(iter(tales.open_answers(game)))))

        losses.add(baseline.loss(game).seconds)
        deaths.add(game.save.forecast.death_at)
    assert (len(losses), len(deaths)) == (1, 2)


async def test_a_relic_whose_page_told_its_cost_is_kept_with_no_question(alice):
    game = games.started(calling="miner")
    game.save.relics.offers[next(iter(game.content.rooms))] = ["iron_acorn", "pawn_ticket"]
    games.away(game, 7 * DAY)
    await alice.plant(game)
    before = await death_at(alice)

    choice = await alice.press(await alice.command("status"), "Choose a relic")
    done = await alice.press(choice, "Keep the Iron Acorn")

    assert "The line keeps the Iron Acorn" in done.text
    lost = before - await death_at(alice)
    assert lost > HOUR
    assert f"**{duration_text(lost)}** shorter" in choice.text


@pytest.mark.parametrize(
    ("tale", "label", "warning"),
    [("taxman", "Give him", "⚠️ That would"), ("bell_answer", "Ring back", "turns out badly")],
)
async def test_a_tale_states_a_cost_on_its_page_and_asks_no_more(alice, tale, label, warning):
    game = living_on_standing_orders()
    game.save.council.request, game.save.council.request_day = tale, 1_000
    await alice.plant(game)
    page = await alice.press(await alice.command("status"), "Hear")

    await alice.press(page, label)

    assert warning in page.text
    assert not (await alice.game()).save.council.request


@pytest.mark.parametrize(("bite", "is_near"), [(3_000, True), (250, False)])
async def test_handing_on_tells_its_cost_before_and_after_and_asks_once(alice, bite, is_near):
    """The heir forgets a perk that softens the bite, and the legacy does nothing for stone."""
    game = besieged(bite, stone=370)
    game.run.days_survived, game.save.village.population = game.rules.handing_on.full_days, 5
    games.act(game, skills.earn, "hunting", game.rules.skills.node_xp[1])
    games.act(game, skills.choose_perk, "felt_boots")
    games.act(game, skills.earn, "engineering", game.rules.skills.node_xp[2])
    await alice.plant(game)
    alice.seconds_per_move = 0
    page, before = await alice.command("carryon"), await death_at(alice)

    done = await alice.press(page, page.controls[0])

    game = await alice.game()
    lost = duration_text(before - game.save.forecast.death_at)
    assert forecast.is_near(game, game.save.forecast) == is_near
    assert ASKED.search(page.text)[1] == lost
    assert f"That brought the end **{lost}** closer" in done.text


@pytest.mark.parametrize(("bite", "asks"), [(100, False), (1_500, True)])
async def test_a_perk_asks_about_its_cost_only_if_it_leaves_under_60_hours(alice, bite, asks):
    game = besieged(bite, brick=60)
    game.run.days_survived = 6
    games.act(game, skills.earn, "masonry", game.rules.skills.node_xp[1])
    await alice.plant(game)
    before = await death_at(alice)

    shown = await alice.press(await alice.command("status"), "Mud and Spite")

    assert ("Do it anyway" in shown.buttons) == asks
    assert (before - await death_at(alice) > HOUR) != asks
    assert ("That brought the end" in shown.text) != asks
