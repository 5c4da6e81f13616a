"""Gathering, the elder's chain and the stores."""

from itertools import combinations

import pytest

from game.content import load_content
from game.content.progression import Measure
from game.refusals import Reason
from game.systems.digger import gathering, hand_work
from game.systems.people import elder_goals
from game.systems.siege import walls
from game.systems.stores import goods
from game.systems.works import building
from game.units import DAY, RATION
from tests.support.games import act, away, refusal, retune, set_stores, stock

CONTENT = load_content()


def test_gathered_food_fills_the_meter_and_then_the_silo(game):
    retune(game, forage={"food": {"amount": 60}})
    food = game.save.survival.food
    food.meter, food.stored = 70 * RATION, 0

    act(game, gathering.gather, "food")

    assert (food.meter, food.stored) == (100 * RATION, 30 * RATION)


def test_rocks_never_come_back(game):
    game.save.hands.rocks = 2

    assert act(game, gathering.gather, "rocks", 5).shifts == 2
    away(game, 10 * DAY)
    assert refusal(game, gathering.gather, "rocks").reason is Reason.NO_ROCKS


def test_no_shift_is_spent_on_a_full_store_and_none_is_worked_without_rest(game):
    set_stores(game, food=10_000)
    assert refusal(game, gathering.gather, "food").reason is Reason.STORE_FULL

    game.save.hands.shift_seconds = game.rules.shifts.regain_seconds - 7
    refused = refusal(game, gathering.gather, "wood")
    assert (refused.reason, refused.need) == (Reason.NO_SHIFTS, 7)


@pytest.mark.parametrize(
    ("stores", "wanted"), [((9, 99), "food"), ((99, 9), "water"), ((9_000, 9_000), "wood")]
)
def test_left_to_choose_the_digger_gathers_what_is_most_needed(game, stores, wanted):
    set_stores(game, *stores)

    assert act(game, gathering.gather).forage == wanted


def test_weather_turns_with_hand_work_and_changes_what_it_brings(game):
    retune(game, forage={"wood": {"amount": 1_000}})
    seen = set()
    for _ in range(60):
        hand_work.rest(game, DAY)
        game.run.skills.clear()
        share = hand_work.weather(game).gathering.get("wood", 1_000)
        seen.add(share)

        assert act(game, gathering.gather, "wood").amount == share
    assert len(seen) > 1


def test_the_elders_chain_rewards_each_goal_once_and_ends(game):
    game.run.village_chain_done = False
    easy = {"measure": Measure.WALL_HP, "of": "", "at_least": 1}
    retune(game, goals={key: {"needs": easy, "gives": {"gold": 1}} for key in CONTENT.goals})
    stock(game, dirt=2)
    assert refusal(game, walls.set_standing_orders).reason is Reason.NO_ORDERS

    act(game, walls.raise_wall, "dirt", 1)
    act(game, walls.raise_wall, "dirt", 1)

    assert game.save.inventory == {"gold": len(CONTENT.goals)}
    assert (game.run.village_chain_done, elder_goals.current_goal(game)) == (True, None)
    assert game.save.standing_orders.unlocked


def test_no_chain_of_crafts_makes_its_own_ingredient():
    made_of = {key: set(recipe.cost) for key, recipe in CONTENT.recipes.items()}
    for _ in CONTENT.recipes:
        for one, other in combinations(made_of, 2):
            for whole, part in ((one, other), (other, one)):
                if part in made_of[whole]:
                    made_of[whole] |= made_of[part]

    assert [key for key, parts in made_of.items() if key in parts] == []


def test_gold_collected_is_what_was_earned_and_peaks_are_the_most_ever_held(game):
    retune(game, buildings={"well": {"cost": {"gold": 8}, "needs": []}})
    goods.give(game, {"gold": 10})
    act(game, building.build, "well")
    goods.give(game, {"gold": 3})

    assert (game.save.inventory, game.run.gold_collected) == ({"gold": 5}, 13)
    assert game.run.peaks == {"gold": 10}
