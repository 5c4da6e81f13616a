from contextlib import suppress
from random import Random

import pytest

from game.content import load_content
from game.grid import STRATUM_TILES
from game.idle import moves
from game.idle.moves import Move, Verb
from game.idle.suggestions import danger, goals, growing, suggest
from game.idle.suggestions.steps_to_goal import Errands
from game.lifecycle import manager
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.codec import SAVE
from game.state.siege import Layer
from game.systems.digger import gathering
from game.systems.effects import deals
from game.systems.mine import digging, rooms, terrain
from game.systems.people import elder_goals
from game.systems.siege import walls
from game.systems.stores import goods
from game.systems.works import building
from game.units import DAY, HP
from tests.support.edge_saves import about_to_change, early, examples
from tests.support.games import (
    act,
    clone,
    first_game,
    late,
    place,
    retune,
    set_stores,
    sink_shaft,
    started,
    stock,
    under,
)
from tests.support.random_actions import random_absence, random_action


def suggested(game):
    GameManager(game).renew_forecast()
    return [idea and idea.move for idea in suggest(game)]


@pytest.fixture
def digger(game):
    """A sound pick, a full queue, and the elder waiting for a lodge of 20 wood, 10 stone."""
    lodge = {"cost": {"wood": 20, "stone": 10}}
    retune(game, buildings={"hunting_lodge": lodge}, forage={"wood": {"amount": 10}})
    game.run.village_chain_done = False
    game.save.picks["stone_pick"] = 5_000
    act(game, digging.plan)
    return game


@pytest.mark.parametrize("start", [early, late, about_to_change])
@pytest.mark.parametrize("seed", examples(3))
def test_a_suggestion_is_never_refused_and_costs_what_it_says(start, seed):
    manager, chance = GameManager(start(seed)), Random(seed)
    for _ in range(25):
        manager.renew_forecast()
        for idea in filter(None, suggest(manager.game)):
            trial = clone(manager.game)
            assert not goods.lacking(trial, idea.cost)
            GameManager(trial).apply(lambda game, idea=idea: moves.make(game, idea.move))
            assert SAVE.dump(trial.save) != SAVE.dump(manager.game.save)
            if chance.random() < 0.3:
                manager = GameManager(trial)
                break
        with suppress(Refusal):
            manager.apply(random_action(manager.game, chance))
        manager.catch_up(random_absence(chance) // 8)


def test_suggestions_read_no_tile_and_change_nothing(digger):
    before, layers = SAVE.dump(digger.save), terrain._generate.cache_info()

    assert any(suggest(digger))
    assert (SAVE.dump(digger.save), terrain._generate.cache_info()) == (before, layers)


def test_nothing_is_suggested_while_the_clock_stands_still(digger):
    act(digger, manager.pause_game)

    assert suggest(digger) == suggest(first_game()) == (None, None)


def test_to_grow_gathers_what_the_elders_building_lacks_and_then_builds_it(digger):
    stock(digger, stone=10, wood=5)
    assert suggested(digger)[1] == Move(Verb.GATHER, "wood", 2)
    assert suggest(digger)[1].towards == "hunting_lodge"

    stock(digger, wood=20)
    assert suggested(digger)[1] == Move(Verb.BUILD, "hunting_lodge")


def test_an_empty_queue_comes_before_anything_else(digger):
    stock(digger, stone=999, wood=999, clay=999)
    act(digger, digging.trim_queue)

    assert suggested(digger)[1].verb is Verb.DIG


def test_a_pick_that_is_about_to_break_is_replaced_first(digger):
    stock(digger, stone=999, wood=999)
    digger.save.picks["stone_pick"] = 1

    assert suggested(digger)[1] == Move(Verb.CRAFT, "stone_pick", 1)


def test_the_wall_gets_the_next_buildings_stone_only_when_death_is_near(digger):
    stock(digger, stone=building.price(digger, "hunting_lodge")["stone"])
    act(digger, digging.trim_queue)
    assert suggested(digger)[0] is None

    front = digger.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = 0, digger.save.maw.bite * HP
    assert suggested(digger)[0] == Move(Verb.WALL, "stone", 10)


def test_the_wall_spares_the_stone_of_a_pick_if_that_costs_little(digger):
    stock(digger, stone=500)
    retune(digger, rules={"walls": {"capacity": 1_000}})
    digger.save.maw.bite = 100_000
    digger.save.picks.clear()
    act(digger, digging.trim_queue)
    front = digger.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = 0, digger.save.maw.bite * HP

    to_last = suggested(digger)[0]

    assert to_last.verb is Verb.WALL
    assert 400 < to_last.amount <= 500 - digger.content.recipes["stone_pick"].cost["stone"]


def test_to_last_gathers_whichever_store_runs_out_first(digger):
    set_stores(digger, food=60, water=20)
    act(digger, digging.trim_queue)

    to_last = suggested(digger)[0]

    assert (to_last.verb, to_last.subject) == (Verb.GATHER, "water")


def test_to_last_repairs_a_pump_that_has_worn_out(digger):
    place(digger, "pump", loads=0)
    stock(digger, **digger.content.buildings["pump"].load)
    act(digger, lambda game: None)

    assert suggested(digger)[0] == Move(Verb.REFILL, "pump")


def test_digging_is_not_suggested_once_the_ground_in_reach_is_gone(digger):
    act(digger, digging.trim_queue)
    digger.save.world.dug = (1 << 2 * STRATUM_TILES) - 1

    assert Verb.DIG not in [move.verb for move in suggested(digger) if move]


def test_digging_is_not_suggested_for_a_last_tile_that_is_already_begun(digger):
    act(digger, digging.trim_queue)
    digger.save.world.dug = (1 << 2 * STRATUM_TILES - 1) - 1
    act(digger, digging.plan)
    GameManager(digger).catch_up(1)

    assert Verb.DIG not in [move.verb for move in suggested(digger) if move]


def test_following_the_panel_comes_to_an_end_until_time_passes(digger):
    manager = GameManager(digger)
    for _ in range(40):
        if not (move := next(filter(None, suggested(digger)), None)):
            break
        manager.apply(lambda game, move=move: moves.make(game, move))
    assert move is None

    manager.catch_up(DAY)
    assert any(suggested(digger))


def besiege(game, days):
    """No wall, an idle queue, and a gate that will stand for so many days."""
    act(game, digging.trim_queue)
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = int(days * DAY), 1


def give_orders(game, reserve):
    """The 40 villagers raise 20 stone a dawn."""
    retune(game, rules={"walls": {"labour_per_soul": 500}})
    walls.unlock_standing_orders(game)
    act(game, walls.set_standing_orders, ["stone"], reserve)


def test_to_last_digs_rather_than_raise_what_the_villagers_would_raise_anyway(digger):
    sink_shaft(digger, 60)
    besiege(digger, 3.5)
    give_orders(digger, 0)
    digger.save.maw.bite = 10_000
    stock(digger, stone=50)
    assert suggested(digger)[0].verb is Verb.DIG

    stock(digger, brick=50)
    assert suggested(digger)[0] == Move(Verb.WALL, "brick", 50)


def test_the_reserve_is_no_gain_while_the_queue_would_fill_it_again(digger):
    sink_shaft(digger, 60)
    besiege(digger, 3.5)
    give_orders(digger, 30)
    digger.save.maw.bite = 10_000
    digger.save.hands.rocks = 0
    act(digger, gathering.gather, "wood", digger.rules.shifts.max_saved)
    digger.save.inventory = {"stone": 30}
    retune(digger, rules={"walls": {"labour_per_soul": 2_000}})
    act(digger, digging.plan, "stone")

    assert Verb.WALL not in [move.verb for move in suggested(digger) if move]


def test_with_no_shift_left_to_last_sets_the_queue_going_and_then_crafts_blocks(digger):
    brick = {"cost": {"coal": 1}, "amount": 4, "needs": []}
    retune(digger, recipes={"brick": brick})
    act(digger, gathering.gather, "wood", digger.rules.shifts.max_saved)
    besiege(digger, 1)
    digger.save.inventory = {"coal": 3}
    assert suggested(digger)[0] == Move(Verb.DIG, "deeper")

    act(digger, digging.plan)
    assert suggested(digger)[0] == Move(Verb.CRAFT, "brick", 12)


def test_an_empty_store_is_seen_to_even_while_the_wall_is_the_way_to_last(digger):
    besiege(digger, 1)
    set_stores(digger, water=0)
    stock(digger, stone=50)

    assert [move.subject for move in suggested(digger)] == ["stone", "water"]


def test_an_empty_store_comes_before_digging_however_near_the_maw(digger):
    besiege(digger, 1)
    set_stores(digger, food=0)

    assert suggested(digger)[0].subject == "food"


@pytest.mark.parametrize("calling", ["none", *load_content().callings])
def test_a_new_run_is_told_how_to_last_and_works_towards_the_elders_building(calling):
    game = started(calling=calling)
    asked = game.content.goals[elder_goals.current_goal(game)].needs.of

    for _ in range(10):
        GameManager(game).renew_forecast()
        to_last, to_grow = suggest(game)
        assert to_last
        aims = {to_grow.towards, to_grow.move.subject}
        assert aims & game.content.buildings.keys() <= {asked}
        act(game, moves.make, to_grow.move)
        if asked in game.save.machines:
            break

    assert asked in game.save.machines


def test_water_that_a_relic_drinks_each_dawn_is_a_reason_for_another_pump():
    def wanted(game):
        errands = Errands(game)
        goals.supplies(game, errands)
        return [step.move.subject for step in errands.ready]

    game = started()
    sink_shaft(game, 60)
    stock(game, wood=999, stone=999, copper=99, clay=999)
    place(game, "well")
    place(game, "pump")

    assert "pump" not in wanted(game)
    assert "pump" in wanted(under(game, at_dawn=[{"costs": {"water": 500}}]))


def test_in_peril_a_relic_that_makes_wall_is_sent_the_goods_that_it_lacks():
    game = started(calling="miner")
    sink_shaft(game, 80)
    game.save.picks, game.save.inventory = {"copper_pick": 2_000}, {}
    game.save.relics.offers["stonebed"] = ["winter_jar"]
    act(game, rooms.keep, "winter_jar")
    game.save.maw.bite, front = 20_000, game.save.maw.fronts[0]
    front.walk_seconds, front.layers = 0, [Layer("stone", 80_000 * HP, 150 * HP)]
    set_stores(game, 300, 400)
    (lacked,) = goods.lacking(game, deals.terms(game, game.mods.at_dawn[-1][0]).costs)

    to_last, _ = suggested(game)

    assert to_last.subject == lacked


def test_a_queue_that_can_hold_no_more_is_not_offered_for_filling():
    """A better pick on order makes a full queue short, by the forecast."""
    game = started()
    retune(game, rules={"advice": {"short_queue_seconds": 10 * DAY}})
    act(game, digging.plan, "deeper")

    assert len(game.save.tasks.tiles) < game.rules.digging.queue_tiles
    GameManager(game).renew_forecast()
    assert danger.queue_is_short(game)
    assert growing.dig(game, Errands(game), shifts=0) is None
