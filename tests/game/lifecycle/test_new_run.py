"""New runs, challenges, Harrow codes, the pause and the export."""

import json
from itertools import combinations

import pytest

from game.content import load_content
from game.lifecycle import harrow, hollow
from game.lifecycle.export import export
from game.lifecycle.manager import GameManager, pause_game, resume_game
from game.lifecycle.new_run import make_game, reset_for_new_run
from game.refusals import Reason, Refusal
from game.state.run import Cause
from game.systems.digger import gathering
from game.systems.mine import digging, terrain
from game.systems.siege import walls
from game.units import DAY, RATION
from tests.support.games import (
    act,
    clone,
    fall,
    first_game,
    late,
    refusal,
    reloaded,
    seeds,
    started,
    tuned,
)

CONTENT = load_content()


@pytest.mark.parametrize("state", [pause_game, hollow.enter, fall, digging.dig])
def test_a_new_run_keeps_nothing_of_the_last_and_starts_at_once(state):
    game = late()
    game.save.maw.familiarity["stone"] = 500
    act(game, state)

    act(game, reset_for_new_run, seeds(2), "miner")

    fresh = started(2, calling="miner")
    assert (game.save, game.mods) == (fresh.save, fresh.mods)
    assert (game.run.run_uuid, game.run.generation) == (seeds(2).uuid, 1)
    assert GameManager(game).is_running
    assert (game.is_world_input_blocked, game.run.tutorial_clock_frozen) == (False, False)


def test_a_new_run_has_the_starter_stores_and_without_a_calling_no_head_start():
    game, rules = started(), CONTENT.rules.supplies
    food, water = game.save.survival.food, game.save.survival.water

    assert food.meter == water.meter == rules.starter_meter * RATION
    assert food.stored == rules.starter_food * RATION
    assert water.stored == rules.starter_water * RATION
    assert (game.run.calling, game.run.skills, game.save.inventory) == ("", {}, {})


def test_a_new_run_bares_headwear_extra_and_form_and_seeds_the_signature():
    game = started(calling="mason")
    kept = {"hair": "braids", "beard": "stubble", "tunic": "moss_tunic", "boots": "hobnails"}
    bared = {"headwear": "fur_hood", "extra": "canary", "form": "wraith"}
    game.run.cosmetics_loadout |= kept | bared

    act(game, reset_for_new_run, seeds(2), "hunter")

    assert game.run.cosmetics_loadout == kept | {"class": "hunter_bow"}


@pytest.mark.parametrize(("tiles", "rows"), [(0, []), (5, [Cause.ABANDONED])])
def test_a_new_run_ends_the_tutorial_for_good_and_records_it_if_it_dug(tiles, rows):
    game = first_game()
    game.run.blocks_mined = tiles

    act(game, reset_for_new_run, seeds(2))

    assert [row.cause for row in game.profile.top_runs] == rows
    assert not make_game(game.profile, CONTENT, seeds(3)).save.guide.guided


def test_challenges_are_applied_last_so_their_conditions_win():
    content = tuned(challenges={"black_rot": {"start_souls": 13}})

    game = started(content=content, challenges=["Two Fronts", "black_rot"])

    assert game.run.challenges == ["black_rot", "two_fronts"]
    assert (game.save.village.population, len(game.save.maw.fronts)) == (13, 2)
    assert game.save.village.peak == 13


def test_a_new_run_over_a_living_digger_records_the_old_one_as_abandoned():
    game = late()

    act(game, reset_for_new_run, seeds(2))

    assert [(row.days, row.cause) for row in game.profile.top_runs] == [(80, Cause.ABANDONED)]
    totals = game.profile.lifetime
    assert (totals["days_survived"], totals["diggers_lost"]) == (80, 0)


@pytest.mark.parametrize("mistake", [{"calling": "wizard"}, {"challenges": ["easy"]}])
def test_a_mistyped_new_run_leaves_the_old_one_alone(mistake):
    refused = refusal(late(), reset_for_new_run, seeds(2), **mistake)

    assert refused.reason is Reason.UNKNOWN


def test_a_harrow_gives_a_friend_the_same_ground_and_challenges_but_their_own_luck():
    for size in range(len(CONTENT.challenges) + 1):
        for dared in combinations(CONTENT.challenges, size):
            mine, theirs = started(2**30 - 1 - size, challenges=dared), first_game(5)

            ground, _, bits = harrow.merge(CONTENT, harrow.code(mine), [])
            act(theirs, reset_for_new_run, seeds(6), "", harrow.from_bits(CONTENT, bits), ground)

            assert theirs.run.challenges == list(dared)
            assert terrain.stratum_tiles(theirs, 0) == terrain.stratum_tiles(mine, 0)
            assert theirs.save.seeds.luck == seeds(6).luck


def test_a_harrow_is_read_as_people_copy_it():
    code = harrow.code(started(1))
    assert "0" in code

    for typed in (code.lower(), f" `{code}`\n", code.replace("-", " "), code.replace("0", "O")):
        assert harrow.decode(CONTENT, typed) == (1, [])


def test_any_one_wrong_or_missing_character_in_a_harrow_is_caught():
    code = harrow.code(started(123_456_789, challenges=["black_rot"])).replace("-", "")
    for place, right in enumerate(code):
        for wrong in {*"0123456789ABCDEFGHJKMNPQRSTVWXYZUé", ""} - {right}:
            with pytest.raises(Refusal):
                harrow.decode(CONTENT, code[:place] + wrong + code[place + 1 :])


def test_a_paused_run_earns_nothing_loses_nothing_and_stays_paused_over_a_restart():
    game = late()
    act(game, pause_game)
    game = reloaded(game)
    before = clone(game)

    GameManager(game).catch_up(100 * DAY)

    assert game.save == before.save
    for action in (digging.dig, gathering.gather, walls.raise_wall, hollow.enter, pause_game):
        assert refusal(game, action).reason is Reason.PAUSED
    act(game, resume_game)
    GameManager(game).catch_up(DAY)
    assert game.run.days_survived == 81


def test_resuming_neither_raises_the_dead_nor_leaves_black_hollow():
    game = late()
    assert refusal(game, resume_game).reason is Reason.NOT_PAUSED
    assert refusal(fall(clone(game)), resume_game).reason is Reason.DEAD
    act(game, hollow.enter)
    assert refusal(game, resume_game).reason is Reason.IN_THE_HOLLOW


def test_the_exported_run_has_every_key_of_the_run_state():
    assert export(started())["run"].keys() >= {
        *("days_survived", "depth_reached", "depth_reached_x", "blocks_mined", "gold_collected"),
        *("astrolabe_uses", "stats_flushed", "total_wall_hp", "is_dead", "start_timestamp"),
        *("cause_of_death", "death_look", "generation", "villager_name", "discovery_types_found"),
        *("discoveries_found", "machines_built", "challenges", "class", "skills"),
        *("cosmetics_loadout", "tutorial_clock_frozen", "village_chain_done", "villager_deaths"),
        *("run_uuid", "peaks", "history"),
    }


def test_neither_an_export_nor_a_log_gives_away_the_luck_or_a_hidden_tile():
    game = late()
    exported = export(game)
    seen, positions = terrain.revealed(game), game.save.tasks.positions

    assert str(game.save.seeds.luck) not in json.dumps(exported) + repr(game.save) + repr(seeds())
    hidden = [not seen >> position & 1 for position in positions]
    assert [task["material_id"] is None for task in exported["tasks"]] == hidden
    assert any(hidden)
