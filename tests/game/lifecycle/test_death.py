"""A death, and what it leaves in the profile."""

from dataclasses import replace

import pytest

from game.idle import forecast
from game.lifecycle import lineage
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.manager import GameManager
from game.lifecycle.new_run import reset_for_new_run
from game.refusals import Reason
from game.state.run import Cause, DeathLook
from game.systems.digger import death, records
from game.systems.mine import digging
from game.units import DAY
from tests.support.games import act, at_peace, away, clone, fall, refusal, seeds


def test_a_death_is_stamped_with_its_cause_and_look_and_stops_the_clock():
    game = at_peace(calling="mason")
    worn = dict(game.run.cosmetics_loadout)

    fall(game, Cause.MAW_BREACH)
    game.run.cosmetics_loadout.clear()

    assert (game.run.is_dead, game.run.death_look) == (True, DeathLook(worn, "mason"))
    assert not GameManager(game).is_running


def test_a_second_death_is_ignored(game):
    before = clone(fall(game, Cause.STARVATION_AWAY))

    death.on_player_died(game, Cause.MAW_BREACH)

    assert (game.save, game.profile) == (before.save, before.profile)


def test_a_dead_digger_changes_nothing_and_does_nothing(game):
    act(game, digging.plan)
    before = clone(fall(game))

    away(game, 10 * DAY)

    assert game.save == before.save
    assert refusal(game, digging.dig).reason is Reason.DEAD


@pytest.fixture
def third_fallen(game):
    """Three diggers, who lived 1, 2 and 3 days, and went 10, 20 and 30 tiles deeper."""
    for generation in (1, 2, 3):
        if game.run.is_dead:
            act(game, continue_as_relative)
        away(game, generation * DAY)
        game.run.blocks_mined += 10 * generation
        game.run.depth_reached += 10 * generation
        game.run.astrolabe_uses += generation % 2
        fall(game, Cause.STARVATION_AWAY)
    return game


def test_three_deaths_count_lifetime_totals_once(third_fallen):
    for _ in range(2):
        totals = third_fallen.profile.lifetime
        assert (totals["days_survived"], totals["blocks_mined"]) == (6, 60)
        assert (totals["astrolabe_uses"], totals["diggers_lost"]) == (2, 3)
        act(third_fallen, reset_for_new_run, seeds(2))


def test_the_lineage_keeps_snapshots_and_shows_each_diggers_own_share(third_fallen):
    kept = [(old.gen, old.days, old.depth, old.tiles) for old in third_fallen.save.lineage]
    rows = lineage.generations(third_fallen)

    assert kept == [(1, 1, 10, 10), (2, 3, 30, 30)]
    assert [(row.days, row.depth, row.tiles, row.rituals, row.living) for row in rows] == [
        (1, 10, 10, 1, False),
        (2, 20, 20, 0, False),
        (3, 30, 30, 1, False),
    ]
    assert lineage.generations(third_fallen, 1, 2) == rows[1:2]


def test_the_living_digger_is_measured_against_the_last_ancestor(third_fallen):
    fallen = act(third_fallen, continue_as_relative).fallen
    away(third_fallen, DAY)

    heir = lineage.generations(third_fallen)[-1]

    assert (heir.gen, heir.days, heir.tiles, heir.living) == (4, 1, 0, True)
    assert heir.relation == fallen.successor_relation


def forget_tally(game, index):
    old = game.save.lineage[index]
    game.save.lineage[index] = replace(old, tiles=None, rituals=None, cosmetics=None)


def test_an_entry_without_a_tally_is_filled_from_its_top_runs_row(third_fallen):
    whole = lineage.generations(third_fallen)
    forget_tally(third_fallen, 1)
    stranger = replace(third_fallen.profile.top_runs[0], run_uuid="another", gen=2, blocks=999)
    third_fallen.profile.top_runs.insert(0, stranger)

    assert lineage.generations(third_fallen) == whole


def test_with_neither_an_entry_nor_a_row_no_tally_is_kept(third_fallen):
    forget_tally(third_fallen, 0)
    third_fallen.profile.top_runs.clear()

    first = lineage.generations(third_fallen)[0]

    assert (first.days, first.tiles, first.rituals, first.cosmetics) == (1, None, None, None)


def test_every_death_writes_a_top_runs_row(third_fallen):
    rows, run = third_fallen.profile.top_runs, third_fallen.run

    assert [(row.gen, row.blocks, row.astrolabe_uses) for row in rows] == [
        (3, 60, 2),
        (2, 30, 1),
        (1, 10, 1),
    ]
    assert {(row.run_uuid, row.first_digger_days) for row in rows} == {(run.run_uuid, 1)}
    assert rows[0].cosmetics == run.cosmetics_loadout


def test_top_runs_keeps_24_rows_and_a_rare_challenge_keeps_its_best():
    game = fall(at_peace(challenges=["brittle_world"]))
    act(game, reset_for_new_run, seeds(2))
    for days in range(1, 31):
        game.run.days_survived = days
        records.save_score(game, Cause.MAW_BREACH)

    assert [row.days for row in game.profile.top_runs] == [*range(30, 7, -1), 0]


def test_a_worse_run_leaves_the_lifetime_bests_standing(third_fallen):
    game = third_fallen
    act(game, reset_for_new_run, seeds(2))
    away(game, DAY)
    game.run.depth_reached = 70

    fall(game)

    assert (game.profile.bests["days"], game.profile.bests["depth"]) == (6, 70)


def test_the_forecast_sees_all_of_a_line_and_its_profile_and_changes_neither(third_fallen):
    game = third_fallen
    act(game, continue_as_relative)
    game.profile.settings.dms["digest"] = True
    before, copy = clone(game), forecast.copy_of(game)

    assert (
        replace(copy.save, summary=game.save.summary, ledger=game.save.ledger),
        copy.profile,
    ) == (
        game.save,
        game.profile,
    )
    act(fall(copy), continue_as_relative)
    assert (game.save, game.profile) == (before.save, before.profile)
