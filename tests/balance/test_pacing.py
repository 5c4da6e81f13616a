"""A few seeds of `mawbound balance`, to catch a table edit that breaks the game.

Three seeds cannot settle a median or a rate to within a few percent, so the close rows (the
gains of a few percent, the 90% of absences) are left to the command itself.
"""

from functools import cache

import pytest

from balance import building_value, roster
from balance.casual import MAX_PRESSES, Casual, Weekender
from balance.devoted import Devoted
from balance.line_stats import LineStats, play_out
from balance.playthrough import REAL_DAY, Playthrough
from balance.sampling import samples
from balance.targets import pacing
from game.content import load_content
from game.units import DAY, HOUR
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


def test_a_casual_line_lasts_as_promised_and_finds_something_new_each_day():
    assert missed(pacing.casual(lines(roster.CASUAL))) == []
    assert sum(line.idle_visits for line in lines(roster.CASUAL)) == 0


def test_a_lost_line_does_not_drag_on():
    assert pacing.last_days("Anyone", lines(roster.CASUAL) + lines(roster.DEVOTED)).met


def test_most_prepared_weekends_are_survived():
    assert sum(not line.deaths for line in lines(roster.WEEKENDER, range(5))) >= 4


def test_a_devoted_line_reaches_the_floor_and_a_ritual():
    assert missed(pacing.devoted(lines(roster.DEVOTED))) == []


@pytest.mark.parametrize(
    "name", ["Dies on purpose from day 70", roster.SHALLOW, roster.TINY, "ravenous_maw"]
)
def test_short_cuts_and_challenges_cost_days(name):
    (theirs,), ours = lines(name, range(1)), lines(roster.DEVOTED)[0]

    assert theirs.lifespan(1) > 15
    assert theirs.days < ours.days


def test_the_panel_leads_a_ruined_player_back_to_a_pick():
    assert [line.pick_tier > 0 for line in lines(roster.SELF_RUINER)] == [True] * len(SEEDS)


def test_a_maw_that_grows_twice_as_fast_is_caught():
    content = load_content()
    content = tuned(rules={"maw": {"daily_growth": 2 * content.rules.maw.daily_growth}})

    assert missed(pacing.devoted([play_out(Devoted(), 0, content)]))


def test_a_building_that_does_nothing_is_not_worth_having():
    content = tuned(
        buildings={"well": {"effects": {"well_capacity": 0, "well_trickle": 0}}},
        rules={"maw": {"daily_growth": 150}},
    )

    proven = building_value.useful_ids(Casual(), 0, content)

    assert "kiln" in proven
    assert "well" not in proven


def test_the_casual_player_visits_twice_a_day_and_presses_at_most_six_times():
    play, presses = Playthrough(Casual(), 0, load_content()), []
    while play.now < 3 * REAL_DAY - 2 * HOUR:
        before = len(play.followed)
        play.stay_away()
        play.visit()
        presses.append(len(play.followed) - before)

    assert len(presses) == 6
    assert max(presses) == MAX_PRESSES == 6


def test_the_weekender_is_away_for_sixty_hours_from_a_day_between_12_and_30():
    play = Playthrough(Weekender(), 1, load_content())
    while not play.notes["back_at"]:
        play.stay_away()
        play.visit()

    assert 12 <= play.game.run.days_survived <= 30
    assert play.player.next_visit(play) - play.now == 60 * HOUR


def test_an_heir_is_credited_with_only_their_own_days():
    line = LineStats(retirements=[40 * DAY], deaths=[52 * DAY])

    assert [line.lifespan(generation) for generation in (1, 2, 3)] == [40, 12, 0]


def test_the_samples_are_living_runs_that_go_deeper_with_age():
    early, middle, late = samples(0)

    assert not any(game.run.is_dead for game in (early, middle, late))
    assert early.run.depth_reached < middle.run.depth_reached < late.run.depth_reached
