"""A breach never pays, and a line outlives only so many."""

import json

import pytest

from game.core import Game
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.loading import load_run
from game.refusals import Reason
from game.state.codec import SAVE
from game.state.run import Cause
from game.systems.digger import death
from game.units import DAY
from tests.support.games import act, away, fall, refusal, retune, seeds


def test_the_maw_draws_off_for_less_each_time_and_keeps_its_bite_and_its_learning(game):
    retune(game, rules={"maw": {"retreat_seconds": [3 * DAY, 2 * DAY]}})
    maw, walks = game.save.maw, []
    maw.bite, maw.familiarity = 5_000, {"stone": 400}

    for _ in range(2):
        act(fall(game), continue_as_relative)
        walks.append(maw.fronts[0].walk_seconds)

    assert (walks, maw.bite, maw.familiarity) == ([3 * DAY, 2 * DAY], 5_000, {"stone": 400})


@pytest.mark.parametrize("earlier", [2, 5])
def test_a_breach_after_the_second_ends_the_line(game, earlier):
    game.save.maw.breaches = earlier

    assert death.line_has_ended(fall(game))
    assert refusal(game, continue_as_relative).reason is Reason.LINE_ENDED


def test_hunger_alone_does_not_end_a_line_that_was_twice_breached(game):
    game.save.maw.breaches = 2

    assert death.has_heir(fall(game, Cause.STARVATION_AWAY))


def as_first_released(game, **maw):
    stored = json.loads(SAVE.dump(game.save)) | {"version": 1}
    del stored["conditions"], stored["run"]["has_scattered"]
    stored["maw"] |= {"days_behind": 0, "sated_until": 0} | maw
    save, broken = load_run(json.dumps(stored).encode(), game.content, lambda: seeds(9))
    assert broken == []
    return Game(save, game.profile, game.content)


def test_a_stored_setback_holds_for_its_days_and_is_then_made_up(game):
    retune(game, rules={"maw": {"daily_bite": 5, "daily_growth": 0}})
    game, bites = as_first_released(game, bite=85, days_behind=3, sated_until=3), []

    for _ in range(7):
        away(game, DAY)
        bites.append(game.save.maw.bite)

    assert bites == [90, 95, 100, 110, 120, 130, 135]


def test_an_heir_promised_after_a_stored_third_breach_still_comes_and_is_the_last(game):
    game = as_first_released(fall(game), breaches=2)

    act(game, continue_as_relative)

    assert death.line_has_ended(fall(game))
