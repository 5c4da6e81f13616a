"""The refuge: its halls, going down, the door, and who is saved."""

from random import Random

import pytest

from balance.casual import Casual
from balance.line_stats import play_out
from game.content import load_content
from game.idle.forecast import look_ahead
from game.lifecycle import carry_on, ending, new_run
from game.refusals import Reason
from game.state.profile import DIGGERS_LOST
from game.state.run import Cause
from game.systems.people import souls
from game.systems.refuge import advice, door, halls
from game.systems.refuge.advice import RefugeStep
from game.units import DAY
from tests.support import games
from tests.support.conservation import expected_holdings, holdings
from tests.support.games import act, away, fall, refusal

FIGURES = {
    "price_shares": [1000, 800, 600, 500],
    "hall_souls": 10,
    "first_hall_hp": 3_000,
    "dearer": 500,
    "first_hall_days": 2,
    "halls_per_day": 2,
    "halls_at_once": 3,
    "daily_share": 100,
    "breach_toll": 500,
    "urged_from_day": 5,
    "losing_days": 10,
}


def village(depth=114, below=0):
    """Forty souls, of whom four can go down at a dawn, with 15,000 HP of stone in store."""
    materials = {"dirt": {"wall_hp": 30}, "stone": {"wall_hp": 150}}
    game = games.retune(games.at_peace(), rules={"refuge": FIGURES}, materials=materials)
    games.sink_shaft(game, depth)
    games.stock(game, stone=100)
    game.save.refuge.souls, game.save.refuge.halls = below, -(-below // 10)
    return game


def test_no_hall_is_cut_above_the_third_stratum():
    assert refusal(village(113), halls.cut).reason is Reason.LOCKED


def test_each_hall_costs_more_than_the_last_and_waits_its_turn():
    game = village()

    days = [act(game, halls.cut) for _ in range(3)]

    assert days == [2, 4, 7]
    assert game.save.inventory["stone"] == 100 - 20 - 30 - 45
    assert refusal(game, halls.cut).reason is Reason.HALLS_UNDER_WAY
    away(game, 4 * DAY)
    assert halls.capacity(game) == 20
    assert refusal(game, halls.cut).reason is Reason.NO_LINING


def test_a_hall_takes_the_weakest_blocks_and_is_cheaper_deeper_down():
    game = village(300)
    games.stock(game, dirt=20, steel=5)

    assert act(game, halls.cut) == 1
    assert game.save.inventory == {"stone": 100 - (1_500 - 600) // 150, "steel": 5}


def test_they_go_down_at_dawn_as_far_as_there_is_room_and_the_summary_adds_up():
    game = village()
    act(game, halls.cut)
    act(game, door.set_sending, on=True)
    before = holdings(game)

    summary = away(game, 3 * DAY)

    assert (game.save.refuge.souls, game.save.village.population) == (8, 32)
    assert holdings(game) == expected_holdings(before, summary, game.content)
    away(game, 3 * DAY)
    assert game.save.refuge.souls == 10


def test_once_the_first_goes_down_no_child_is_born_even_if_the_order_is_taken_back():
    game = games.retune(village(), rules={"village": {"birth_share": 100}})
    act(game, halls.cut)
    act(game, door.set_sending, on=True)
    away(game, DAY)
    assert game.save.village.population == 44
    away(game, DAY)
    act(game, door.set_sending, on=False)

    away(game, 5 * DAY)

    assert game.save.village.population + game.save.refuge.souls == 44


def test_those_below_count_towards_the_peak_so_no_more_are_saved_than_ever_lived():
    game = village(below=30)
    game.save.village.population = 10

    act(game, souls.join, 5)

    assert game.save.village.peak == 45


def test_a_breach_kills_half_below_an_open_door_and_hunger_none():
    starved, breached = fall(village(below=21), Cause.STARVATION_AWAY), fall(village(below=21))

    assert (starved.save.refuge.souls, breached.save.refuge.souls) == (21, 11)
    assert (breached.run.villager_deaths, breached.run.souls_saved) == (10, 0)


def test_the_order_seals_the_door_as_the_gate_falls_and_no_heir_follows():
    game = village(below=21)
    act(game, door.set_seals_at_breach, on=True)

    fall(game)

    assert game.run.souls_saved == game.profile.top_runs[0].souls_saved == 21
    assert refusal(game, carry_on.continue_as_relative).reason is Reason.LINE_ENDED


def test_an_empty_refuge_is_never_sealed():
    game = village()
    act(game, door.set_seals_at_breach, on=True)
    assert refusal(game, ending.seal).reason is Reason.NOBODY_BELOW

    act(fall(game), carry_on.continue_as_relative)

    assert game.run.generation == 2


@pytest.mark.parametrize(("seals", "below"), [(True, 12), (False, 6)])
def test_the_forecast_counts_who_will_be_below(seals, below):
    game = village()
    game.save.refuge.halls = 5
    act(game, door.set_sending, on=True)
    act(game, door.set_seals_at_breach, on=seals)
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = 3 * DAY + 100, 1

    assert look_ahead(game).souls_below == below
    away(game, 4 * DAY)
    assert game.save.refuge.souls == below


def test_sealing_loses_no_digger():
    game = village(below=21)

    act(game, ending.seal)

    assert game.profile.lifetime[DIGGERS_LOST] == 0
    assert refusal(game, ending.seal).reason is Reason.LINE_ENDED


def _last_breach(game):
    game.save.maw.breaches = 9
    fall(game)


def _starve(game):
    fall(game, Cause.STARVATION_AWAY)


@pytest.mark.parametrize(
    ("steps", "saved"),
    [
        ([], 20),
        ([ending.seal], 20),
        ([_starve], 20),
        ([_starve, ending.seal], 20),
        ([_last_breach], 10),
    ],
)
def test_whoever_is_inside_when_a_line_ends_is_saved_once(steps, saved):
    game = village(below=20)
    uuid = game.run.run_uuid
    for step in steps:
        step(game)

    act(game, new_run.reset_for_new_run, games.seeds(2))

    assert [row.souls_saved for row in game.profile.top_runs if row.run_uuid == uuid] == [saved]
    assert game.new_scores[-1].souls_saved == game.profile.lifetime["souls_saved"] == saved
    assert game.run.souls_saved == game.save.refuge.souls == 0


def test_the_elders_urge_each_step_once_the_wall_is_losing_and_respect_a_refusal():
    game = village()
    game.save.maw.bite = 1_500
    away(game, 5 * DAY)
    assert advice.next_step(game) is None
    game.save.maw.bite += 1
    games.stock(game, **dict.fromkeys(game.save.inventory, 0) | {"stone": 100})

    assert advice.next_step(game) is RefugeStep.CUT
    act(game, halls.cut)
    assert advice.next_step(game) is RefugeStep.SEND
    act(game, door.set_sending, on=True)
    assert advice.next_step(game) is RefugeStep.ORDER_SEALING
    act(game, door.set_sending, on=False)
    assert advice.next_step(game) is None


@pytest.mark.parametrize("seed", range(6))
def test_looking_changes_nothing_for_those_who_go_down(seed):
    game, chance = games.late(seed), Random(seed)
    game.save.maw.bite *= 20
    for _ in range(2):
        act(game, halls.cut)
    act(game, door.set_sending, on=True)
    act(game, door.set_seals_at_breach, on=bool(seed % 2))
    asleep, ahead = games.clone(game), look_ahead(game)

    away(asleep, 16 * DAY)
    while not game.run.is_dead:
        away(game, chance.randrange(1, DAY))

    assert game.save.refuge == asleep.save.refuge
    assert (game.run, game.profile) == (asleep.run, asleep.profile)
    assert game.save.refuge.souls == ahead.souls_below > 0


def test_one_who_only_follows_the_panel_saves_forty_souls():
    line = play_out(Casual(), 1, load_content())

    assert line.souls_saved >= 40
