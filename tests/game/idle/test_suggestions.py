from contextlib import suppress
from random import Random

import pytest

from game.grid import STRATUM_TILES
from game.idle import moves
from game.idle.moves import Move, Verb
from game.idle.suggestions import suggest
from game.lifecycle import pausing
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.codec import dump_run
from game.systems import building, digging, goods, terrain
from game.units import DAY, HP
from tests.support.brinks import early, examples, on_the_brink
from tests.support.games import act, clone, first_game, late, place, retune, set_stores, stock
from tests.support.whims import absence, whim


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


@pytest.mark.parametrize("start", [early, late, on_the_brink])
@pytest.mark.parametrize("seed", examples(3))
def test_a_suggestion_is_never_refused_and_costs_what_it_says(start, seed):
    manager, chance = GameManager(start(seed)), Random(seed)
    for _ in range(25):
        manager.renew_forecast()
        for idea in filter(None, suggest(manager.game)):
            trial = clone(manager.game)
            assert not goods.lacking(trial, idea.cost)
            GameManager(trial).apply(lambda game, idea=idea: moves.make(game, idea.move))
            assert dump_run(trial.save) != dump_run(manager.game.save)
            if chance.random() < 0.3:
                manager = GameManager(trial)
                break
        with suppress(Refusal):
            manager.apply(whim(manager.game, chance))
        manager.catch_up(absence(chance) // 8)


def test_suggestions_read_no_tile_and_change_nothing(digger):
    before, layers = dump_run(digger.save), terrain._layer.cache_info()

    assert any(suggest(digger))
    assert (dump_run(digger.save), terrain._layer.cache_info()) == (before, layers)


def test_nothing_is_suggested_while_the_clock_stands_still(digger):
    act(digger, pausing.pause_game)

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


def test_bare_hands_get_a_pick_before_the_wall_gets_its_stone(digger):
    stock(digger, stone=50)
    digger.save.picks.clear()
    act(digger, digging.trim_queue)
    front = digger.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = 0, digger.save.maw.bite * HP

    assert suggested(digger)[0] == Move(Verb.CRAFT, "stone_pick", 1)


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
