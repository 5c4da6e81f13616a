"""A damaged save opens, names what was broken, keeps the rest, and can be played on."""

import json
from contextlib import suppress
from dataclasses import MISSING, fields
from functools import cache, partial
from random import Random

import pytest

from game.content import load_content
from game.core import Game
from game.idle import offers
from game.lifecycle import hollow, lineage
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.export import export
from game.lifecycle.loading import load_profile, load_run
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.codec import PROFILE, SAVE
from game.state.run import Cause
from game.state.save import Save
from game.state.siege import Side, Threat
from game.systems.digger import skills
from game.systems.mine import digging
from game.units import DAY
from tests.support.edge_saves import examples
from tests.support.games import act, away, fall, late, seeds, started
from tests.support.random_actions import random_absence, random_action

CONTENT = load_content()
WRONG = [None, "rubbish", -1, 1.5, 10**30, True, [], {}, [["x"]], {"x": {"y": -1}}]
ODD = [0, 1, 2**62 - 1, 10**12, 10**6, 1_000, "", "rubbish", "dirt", "f" * 6_000, False, True]


@cache
def lived(state="living"):
    """The documents of a late run, in which no section is still as a new run has it."""
    game = late(5)
    away(game, DAY)
    act(fall(game), continue_as_relative)
    act(game, skills.choose_perk, skills.open_perks(game)[0])
    act(game, digging.dig)
    away(game, 2 * DAY)
    if state == "dead":
        fall(game)
    if state == "in the hollow":
        act(game, hollow.enter)
        game.save.hollow.expedition.loot = {"gold": 3}
    GameManager(game).renew_forecast()
    return SAVE.dump(game.save), PROFILE.dump(game.profile)


def opened(run, profile=None):
    run = run if isinstance(run, bytes) else json.dumps(run).encode()
    save, broken = load_run(run, CONTENT, lambda: seeds(99))
    return Game(save, load_profile(profile or lived()[1], CONTENT)[0], CONTENT), broken


def document(game):
    return json.loads(SAVE.dump(game.save))


def play_on(game, seed, moves=6):
    """Through a death and a reload, as turns would."""
    chance, manager = Random(seed), GameManager(game)
    manager.renew_stale_forecast()
    for _ in range(moves):
        with suppress(Refusal):
            manager.apply(random_action(game, chance))
        manager.catch_up(random_absence(chance) // 8)
    if manager.is_running and not game.run.tutorial_clock_frozen:
        offers.on_offer(game)
    manager.catch_up(1_460 * DAY)
    with suppress(Refusal):
        manager.act(continue_as_relative)
    manager.renew_forecast()
    lineage.generations(game)
    json.dumps(export(manager.game))
    again, _ = opened(SAVE.dump(game.save), PROFILE.dump(game.profile))
    assert opened(SAVE.dump(again.save))[1] == []


SECTIONS = list(json.loads(SAVE.dump(started().save)))[1:]  # after the version
# A section that came after the first release has a default, so to lack it is no damage.
FIRST_SECTIONS = [
    part.name for part in fields(Save) if part.default is part.default_factory is MISSING
]


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("damage", ["missing", "of the wrong type"])
def test_a_lost_section_is_named_and_costs_nothing_else(section, damage):
    saved = json.loads(lived()[0])
    del saved[section]
    if damage != "missing":
        saved[section] = 1.5

    game, broken = opened(saved)

    assert broken == [section] * (damage != "missing" or section in FIRST_SECTIONS)
    kept = document(game)
    # The forecast is only ever worked out from the rest.
    for name in saved.keys() - {section, "forecast"}:
        assert kept[name] == saved[name], name
    play_on(game, section, moves=2)


def spots(node, path=()):
    """The path of every value, but for the middle of long lists."""
    if isinstance(node, dict | list):
        for key in list(node)[:40] if isinstance(node, dict) else range(min(2, len(node))):
            yield (*path, key)
            yield from spots(node[key], (*path, key))


def damaged(data, chance):
    """One value is replaced or removed, or its key is changed. Gives the section too."""
    saved = json.loads(data)
    section = chance.choice(list(saved)[1:])
    *parents, key = chance.choice([(section,), *spots(saved[section], (section,))])
    node = saved
    for parent in parents:
        node = node[parent]
    how = chance.randrange(8)
    if how > 1:
        node[key] = chance.choice(ODD if how > 3 else WRONG)
    else:
        value = node.pop(key)
        if how and isinstance(node, dict):
            node["rubbish"] = value
    return saved, section, (*parents, key)


def test_whatever_one_value_becomes_the_run_opens_and_plays_on():
    for seed in examples(250):
        chance = Random(seed)
        run, profile = lived(chance.choice(["living", "living", "dead", "in the hollow"]))
        saved, section, path = damaged(run, chance)
        try:
            game, broken = opened(saved, profile)
            assert set(broken) <= {section, "rubbish"}
            kept = document(game)
            for name in ("inventory", "lineage", "machines", "village", "seeds", "run"):
                assert name == section or kept[name] == saved[name]
            play_on(game, seed)
        except Exception as error:
            error.add_note(f"seed {seed}, at {path}")
            raise


def test_whatever_one_value_becomes_the_profile_opens_and_plays_on():
    run, profile = lived()
    for seed in examples(40):
        saved, section, _ = damaged(profile, Random(seed))
        data = json.dumps(saved).encode()

        mended, broken = load_profile(data, CONTENT)

        assert set(broken) <= {section, "rubbish"}, f"seed {seed}"
        kept = json.loads(PROFILE.dump(mended))
        assert all(kept[name] == saved[name] for name in kept.keys() - {section}), f"seed {seed}"
        play_on(opened(run, data)[0], seed, moves=1)


def test_a_save_cut_short_keeps_every_section_before_the_cut():
    run = lived()[0]
    saved = json.loads(run)
    for seed in examples(30):
        cut = Random(seed).randrange(len(run))
        whole = [name for name in SECTIONS if run.rindex(f'"{name}":'.encode()) < cut][:-2]

        game, broken = opened(run[:cut])

        assert "document" in broken
        kept = document(game)
        for name in SECTIONS:
            assert name in broken or kept[name] == saved[name], f"seed {seed}"
        assert not set(whole) & set(broken), f"seed {seed}"
        play_on(game, seed, moves=2)


@pytest.mark.parametrize("data", [b"", b"null", b"[1]", b"\xff\x00", b"[" * 100_000, b"{}"])
def test_a_save_that_is_no_save_opens_as_a_new_run(data):
    game, broken = opened(data)

    assert set(broken) >= set(FIRST_SECTIONS)
    assert game.save.seeds.luck == seeds(99).luck


def test_a_figure_out_of_range_costs_only_that_figure():
    saved = json.loads(lived()[0])
    saved["inventory"]["stone"] = -5
    saved["run"]["depth_reached"] = 10**6

    game, broken = opened(saved)

    assert broken == ["inventory", "run"]
    assert game.save.inventory == {k: n for k, n in saved["inventory"].items() if k != "stone"}
    assert document(game)["run"] == saved["run"] | {"depth_reached": 0}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("blocks_mined", 0), ("gold_collected", 0), ("peaks", {}), ("history", [])),
        ("start_timestamp", seeds(99).timestamp),
    ],
)
def test_a_field_that_an_older_save_lacks_is_filled_in_without_complaint(field, value):
    saved = json.loads(lived()[0])
    del saved["run"][field]

    game, broken = opened(saved)

    assert broken == []
    assert document(game)["run"] == saved["run"] | {field: value}


@pytest.mark.parametrize(
    "path",
    [
        *(("inventory",), ("picks",), ("world", "mined"), ("maw", "familiarity")),
        *(("run", "skills"), ("run", "peaks"), ("run", "machines_built")),
        ("run", "discovery_types_found"),
    ],
)
def test_an_id_that_the_tables_no_longer_have_is_dropped(path):
    saved, whole = json.loads(lived()[0]), json.loads(lived()[0])
    node = saved[path[0]] if len(path) == 1 else saved[path[0]][path[1]]
    node["mithril"] = 1

    game, broken = opened(saved)

    assert broken == [path[0]]
    assert document(game) == whole


def test_a_run_with_no_id_gets_one_of_its_own_and_the_same_at_every_look():
    saved = json.loads(lived("dead")[0])
    del saved["run"]["run_uuid"]
    other = saved | {"seeds": {"terrain": 1, "luck": 2}}

    looks = [load_run(json.dumps(saved).encode(), CONTENT, partial(seeds, n)) for n in (1, 2)]

    assert looks[0] == looks[1]
    assert looks[0][1] == []
    assert looks[0][0].run.run_uuid != opened(other)[0].run.run_uuid


def test_a_loaded_run_opens_in_the_right_threat_colour():
    saved = json.loads(lived()[0])
    saved["maw"]["fronts"][0] |= {"walk_seconds": 0, "layers": [], "gate_hp": 1}
    saved["maw"]["fronts"][0]["threat_state"] = "calm"

    manager = GameManager(opened(saved)[0])

    assert manager.game.save.maw.fronts[0].threat_state is Threat.CRITICAL


def test_losing_the_maw_does_not_close_the_second_front():
    saved = json.loads(lived()[0])
    del saved["maw"]

    assert [front.side for front in GameManager(opened(saved)[0]).game.save.maw.fronts] == [
        Side.EAST,
        Side.WEST,
    ]


def test_losing_the_clock_does_not_seal_black_hollow_for_months():
    saved = json.loads(lived()[0])
    saved["hollow"]["opens_at"] = saved.pop("clock")["seconds"]

    save = opened(saved)[0].save

    assert save.hollow.opens_at <= save.clock.seconds + CONTENT.rules.hollow.sealed_seconds


@pytest.mark.parametrize("damage", [{"cause": None}, {"death_at": None}, {"made_at": 2**61}])
def test_a_forecast_at_odds_with_itself_is_made_again(damage):
    saved = json.loads(lived()[0])
    saved["forecast"] |= {"death_at": 2**60, "cause": Cause.MAW_BREACH} | damage
    manager = GameManager(opened(saved)[0])

    manager.renew_stale_forecast()

    assert document(manager.game)["forecast"] == json.loads(lived()[0])["forecast"]


def test_a_figure_that_grows_past_its_bound_does_not_lock_the_player_out():
    saved = json.loads(lived()[0])
    saved["run"]["days_survived"] = 2**62 - 1
    manager = GameManager(opened(saved)[0])

    manager.catch_up(DAY)
    manager.renew_forecast()

    assert "run" in opened(SAVE.dump(manager.game.save))[1]


def test_an_absurd_order_or_tank_does_not_hang_the_burial():
    saved = json.loads(lived("dead")[0])
    saved["crafts_underway"] = {"brick": {"batches": 10**15, "batch_seconds": 600}}
    saved["machines"]["sawmill"]["charge"] = 2**61
    game, _ = opened(saved)

    buried = act(game, continue_as_relative).buried

    assert buried["clay"] > 10**14
    assert min(game.save.inventory.values()) > 0


def test_a_stray_tunnel_below_the_picks_reach_does_not_hang_the_planner():
    game = started()
    game.save.world.dug = ((1 << 64) - 1) << 58 * 64

    act(game, digging.plan, "dirt")

    assert game.save.tasks.tiles


def test_a_lost_figure_that_cannot_be_guessed_is_reported_so_the_original_is_kept():
    saved = json.loads(lived()[0])
    del saved["seeds"]["terrain"]

    _, broken = opened(saved)

    assert broken == ["seeds"]
