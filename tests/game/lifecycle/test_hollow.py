"""Black Hollow: the simulator's second caller."""

import pytest

from game.lifecycle import hollow
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.manager import GameManager
from game.refusals import Reason
from game.state.run import Cause
from game.systems.mine import digging
from game.systems.siege import walls
from game.units import DAY, RATION
from tests.support.games import act, at_peace, away, clone, refusal, reloaded, retune, set_stores

DOORS = {
    "ledge": {"risk": 0, "risk_per_chamber": 0, "loot": 1_000},
    "drop": {"risk": 1_000, "risk_per_chamber": 0},
}


def at_the_door(seed=1, doors=DOORS):
    """Each chamber takes half a day, and holds 10 gold and 5 more than the last."""
    game = at_peace(seed)
    return retune(
        game,
        rules={
            "hollow": {
                "needs": [],
                "chambers": 6,
                "chamber_seconds": DAY // 2,
                "loot_increase": 500,
            },
            "scale": {"first_lot": 10_000, "daily_growth": 100},
        },
        doors=doors,
        chambers={key: {"hoard": {"gold": 1_000}} for key in game.content.chambers},
    )


@pytest.fixture
def game():
    """Two chambers down."""
    game = at_the_door()
    act(game, hollow.enter)
    act(game, hollow.descend, "ledge")
    act(game, hollow.descend, "ledge")
    return game


def test_the_clock_and_the_world_wait_while_an_expedition_is_open(game):
    GameManager(game).catch_up(100 * DAY)

    assert game.save.clock.seconds == 0
    for action in (digging.dig, walls.raise_wall, hollow.enter):
        assert refusal(game, action).reason is Reason.IN_THE_HOLLOW


def test_banking_brings_the_loot_and_spends_the_days_as_any_absence_would(game):
    home = act(game, hollow.resolve_expedition)

    assert (home.days_away, game.save.inventory) == (1, {"gold": 10 + 15})
    assert home.summary == away(at_the_door(), DAY)
    assert GameManager(game).is_running


def test_the_hoards_grow_with_the_day_on_which_the_trip_began():
    game = at_the_door()
    game.run.days_survived = 2
    act(game, hollow.enter)

    assert hollow.door_options(game)[0].loot == {"gold": 13}  # 10 * 1.1 * 1.1, rounded up


def test_a_bust_loses_the_loot_and_still_spends_the_days(game):
    home = act(game, hollow.descend, "drop")

    assert (home.banked, game.save.inventory, game.save.clock.seconds) == (False, {}, 3 * DAY // 2)
    assert refusal(game, hollow.resolve_expedition).reason is Reason.NO_EXPEDITION


def test_the_digger_can_come_home_to_a_grave_and_was_told_so(game):
    set_stores(game, food=0)
    game.save.survival.food.meter = 10 * RATION
    GameManager(game).renew_forecast()
    assert [hollow.survives_trip(game, chambers) for chambers in (1, 2)] == [True, False]

    home = act(game, hollow.resolve_expedition)

    assert game.run.cause_of_death is Cause.STARVATION_AWAY
    assert "died" in [event.kind for event in home.summary.events]
    assert (GameManager(game).is_running, game.is_world_input_blocked) == (False, False)
    assert act(game, continue_as_relative).buried == {"gold": 7}


def test_a_restart_in_the_middle_neither_loses_nor_rerolls_anything():
    endings = set()
    for seed in range(12):
        game = at_the_door(seed, {"drop": {"risk": 300, "risk_per_chamber": 0}})
        act(game, hollow.enter)
        restarted, home = clone(game), None
        while not home and hollow.door_options(game):
            restarted = reloaded(restarted)
            home = act(game, hollow.descend, "drop")

            assert act(restarted, hollow.descend, "drop") == home
            assert restarted.save == game.save
        endings.add(home and home.chambers)
    assert len(endings) > 2


def test_the_odds_shown_are_the_odds():
    game, busts = at_the_door(1, {"drop": {"risk": 300}}), 0
    for luck in range(400):
        trip = clone(game)
        trip.save.seeds.luck = luck
        hollow.enter(trip)
        assert hollow.door_options(trip)[-1].risk == 300
        busts += hollow.descend(trip, "drop") is not None

    assert 90 < busts < 150


def test_a_trip_has_a_bottom_and_the_way_is_sealed_for_days_after(game):
    while hollow.door_options(game):
        act(game, hollow.descend, "ledge")
    assert refusal(game, hollow.descend, "ledge").reason is Reason.HOLLOW_BOTTOM
    assert act(game, hollow.resolve_expedition).days_away == 3

    sealed = refusal(game, hollow.enter)
    assert (sealed.reason, sealed.need) == (Reason.HOLLOW_SEALED, game.rules.hollow.sealed_seconds)
    away(game, sealed.need)
    act(game, hollow.enter)


def test_turning_back_at_the_door_costs_nothing_and_rerolls_nothing():
    game = at_the_door()
    before = clone(game)

    act(game, hollow.enter)
    act(game, hollow.resolve_expedition)

    assert (game.save.hollow, game.save.clock) == (before.save.hollow, before.save.clock)
