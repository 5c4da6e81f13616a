"""A few seeds of `mawbound balance`, to catch a table edit that breaks the game.

Three seeds cannot settle a median or a rate to within a few percent, so the close rows (the
gains of a few percent, the 90% of absences) are left to the command itself.
"""

from functools import cache

import pytest

from balance import roster
from balance.casual import Casual, Weekender
from balance.line_stats import play_out
from balance.playthrough import Playthrough
from balance.sampling import samples
from balance.targets import pacing
from game.content import load_content
from game.units import HOUR
from tests.support.games import tuned

SEEDS = range(3)


@cache
def lines(name, seeds=SEEDS):
    content = load_content()
    return [play_out(roster.roster(content)[name].player, seed, content) for seed in seeds]


def missed(judged):
    return [row.target for row in judged if not row.met]


def test_someone_who_never_returns_lives_two_days_and_leaves_an_heir():
    assert missed(pacing.absent(lines(roster.ABSENT) + lines(roster.ABSENT_NO_TUTORIAL))) == []


def test_a_casual_line_lasts_as_promised_with_few_presses_and_something_new_each_day():
    assert missed(pacing.casual_lines({roster.CASUAL: lines(roster.CASUAL)})) == []


def test_most_prepared_weekends_are_survived():
    assert sum(not line.deaths for line in lines(roster.WEEKENDER, range(5))) >= 4


@pytest.mark.parametrize("name", ["Dies on purpose from day 70", "ravenous_maw"])
def test_short_cuts_and_challenges_cost_days(name):
    (theirs,), (ours,) = lines(name, range(1)), lines(roster.DEVOTED, range(1))

    assert 15 < theirs.days < ours.days


def test_work_leads_a_ruined_player_back_to_a_pick():
    assert [line.pick_tier > 0 for line in lines(roster.SELF_RUINER)] == [True] * len(SEEDS)


def test_a_maw_that_grows_twice_as_fast_is_caught():
    content = load_content()
    content = tuned(rules={"maw": {"daily_growth": 2 * content.rules.maw.daily_growth}})

    assert missed(pacing.casual_lines({roster.CASUAL: [play_out(Casual(), 0, content)]}))


def test_the_weekender_is_away_for_sixty_hours_from_a_day_between_12_and_30():
    play = Playthrough(Weekender(), 1, load_content())
    while not play.notes["back_at"]:
        play.stay_away()
        play.visit()

    assert 12 <= play.game.run.days_survived <= 30
    assert play.player.next_visit(play) - play.now == 60 * HOUR


def test_the_samples_are_living_runs_that_go_deeper_with_age():
    early, middle, late = samples(0)

    assert not any(game.run.is_dead for game in (early, middle, late))
    assert early.run.depth_reached < middle.run.depth_reached < late.run.depth_reached
