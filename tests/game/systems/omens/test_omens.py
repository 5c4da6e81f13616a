"""Omens come as foretold, and their trials pay for what was asked."""

import json
import shutil
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from game.content import TABLES, ContentError, load_content
from game.content.omens import Omen
from game.idle.forecast import look_ahead
from game.lifecycle import harrow, hollow, new_run
from game.lifecycle.export import export
from game.lifecycle.loading import load_run
from game.refusals import Reason
from game.state.codec import SAVE
from game.state.events import EventKind
from game.state.siege import OmenWork, Trial
from game.systems.digger import gathering
from game.systems.mine import digging
from game.systems.omens import schedule, trials
from game.systems.siege import walls
from game.systems.works import crafts
from game.units import DAY, HP
from tests.support import games
from tests.support.games import act, at_peace, away, clone, refusal, retune, seeds, started, stock

CONTENT = load_content()
RULES = {
    "first_day": 10,
    "every_days": 8,
    "days": 4,
    "late_day": 90,
    "past_aim": 200,
    "marks": [40, 65, 90],
    "mark_holds_back": 300,
}
STONE = {"name": "", "of": ["rock"], "aim": [100, 300]}
TRIBUTE = {"name": "", "aim": [2, 2], "deal": {"costs": {"gold": 10}}}


def foretold(day=6, effects=None, last_day=None, **answers):
    """A village at peace, on a day of the trial of its first omen. The bite is 1,000 and steady."""
    row = {"name": "the Test", "sign": "", "blurb": "", "is_helpful": True, "last_day": last_day}
    row |= {"effects": effects or {}, "answers": {"raised": STONE, "offered": TRIBUTE} | answers}
    game = retune(at_peace(), rules={"omens": RULES, "maw": {"learning": 0}})
    omen = TypeAdapter(Omen).validate_python(row, extra="forbid")
    game.content = replace(game.content, omens={"test": omen})
    game.save.maw.bite = 1_000
    away(game, day * DAY)
    return game


def sequence(game, days=200):
    return [(day, key) for day in range(days) if (key := schedule.omen_on(game, day))]


def score(game):
    return trials.score(game, game.save.omens.trial)


def test_friends_on_one_harrow_meet_the_same_omens_and_others_do_not():
    host, friend = started(1), started(2)
    assert sequence(friend) != sequence(host)

    act(
        friend,
        new_run.reset_for_new_run,
        seeds(3),
        terrain=harrow.decode(CONTENT, harrow.code(host))[0],
    )

    assert sequence(friend) == sequence(host)


def test_the_first_is_a_chance_none_repeats_soon_and_each_comes_on_some_harrow():
    lines = [[key for _, key in sequence(started(seed), 130)] for seed in range(30)]

    assert all(CONTENT.omens[line[0]].is_helpful and len(set(line)) == len(line) for line in lines)
    assert {key for line in lines for key in line} == CONTENT.omens.keys()
    assert len(CONTENT.omens) >= 16
    assert 3 * sum(omen.is_helpful for omen in CONTENT.omens.values()) >= len(CONTENT.omens)


def test_an_omen_is_known_exactly_when_the_forecast_reaches_it():
    game = foretold(day=0)
    for today in range(30):
        ahead = clone(game)
        away(ahead, game.rules.time.near_days * DAY)
        begun = [event.day for event in ahead.events if event.kind is EventKind.OMEN_BEGAN]

        assert [omen.day for omen in schedule.upcoming(game) if omen.day > today] == begun
        away(game, DAY)


def test_its_effects_hold_for_its_days_and_the_forecast_counts_them():
    game = foretold(9, effects={"bite": 0}, last_day={"bite": 2_000})
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = 0, 4_500 * HP
    assert look_ahead(game).death_at == 15 * DAY + DAY // 2

    assert [away(game, DAY).maw_damage // HP for _ in range(6)] == [1_000, 0, 0, 0, 2_000, 1_000]


@pytest.mark.parametrize(
    ("blocks", "offerings", "percent", "marks"),
    [(0, 0, 0, 0), (100, 0, 50, 1), (100, 1, 75, 2), (100, 2, 100, 3), (400, 2, 120, 3)],
)
def test_a_trial_is_judged_with_nobody_there_and_each_mark_holds_the_bite_back(
    blocks, offerings, percent, marks
):
    game = retune(foretold(), rules={"walls": {"capacity": 1_000}})
    stock(game, stone=blocks, dirt=50, gold=30)
    act(game, walls.raise_wall, "dirt")
    if blocks:
        act(game, walls.raise_wall, "stone")
    for _ in range(offerings):
        act(game, trials.offer, "test")
    retune(game, rules={"maw": {"daily_bite": 100}})

    away(game, 8 * DAY)

    judged = [(e.subject, e.amount, e.day) for e in game.events if e.kind is EventKind.TRIAL_JUDGED]
    assert judged == [("test", percent, 14)]
    assert game.save.maw.bite == 1_800 - 30 * marks
    assert game.save.omens.trial == Trial("test", 18)


def test_a_heap_of_one_thing_scores_less_than_meeting_every_aim():
    game = foretold()
    game.save.omens.trial.done[OmenWork.RAISED] = 100 * 16

    assert score(game) == 90


def test_an_aim_follows_the_day_alone():
    game = foretold()
    answer = game.content.omens["test"].answers[OmenWork.RAISED]

    assert [trials.aim(game, answer, day) for day in (10, 50, 90, 200)] == [100, 200, 300, 300]


def go_down(game):
    games.sink_shaft(game, 100)
    retune(game, doors={"ledge": {"risk": 0, "risk_per_chamber": 0}})
    for step in (hollow.enter, lambda game: hollow.descend(game, "ledge")):
        act(game, step)
    act(game, hollow.resolve_expedition)


def fill_up_and_gather(game):
    games.set_stores(game, water=100_000)
    act(game, gathering.gather, "water", 3)


@pytest.mark.parametrize(
    ("way", "of", "work", "done"),
    [
        ("dug", ["earth", "rock", "fuel"], lambda game: act(game, digging.plan, tiles=3), 3),
        ("gathered", ["water"], fill_up_and_gather, 3),
        ("gathered", ["water"], lambda game: act(game, gathering.gather, "wood", 3), 0),
        ("crafted", ["stone_pick"], lambda game: act(game, crafts.craft, "stone_pick", 2), 2),
        ("explored", [], go_down, 1),
        ("kept", ["metal"], lambda game: stock(game, iron=4, steel=3), 7),
    ],
)
def test_each_way_counts_what_it_names(way, of, work, done):
    game = foretold(**{way: {"name": "", "of": of, "aim": [50, 50]}})
    stock(game, stone=12)

    work(game)
    away(game, DAY)

    assert trials.progress(game, game.save.omens.trial)[-1].done == done


def test_a_trip_that_outlasts_the_trial_counts_for_it():
    game = foretold(13, explored={"name": "", "aim": [1, 1]})
    away(game, DAY - 1)

    go_down(game)

    assert game.save.omens.met[0].score == 33


def test_an_offering_costs_more_each_time():
    game = foretold()
    stock(game, gold=59)

    assert [act(game, trials.offer, "test").costs["gold"] for _ in range(2)] == [10, 20]
    assert refusal(game, trials.offer, "test").cost == {"gold": 30}


def test_an_offering_meant_for_an_omen_that_has_passed_is_not_made_to_the_next():
    game = foretold()
    game.content = replace(game.content, omens=game.content.omens | {"past": CONTENT.omens["acid"]})
    stock(game, gold=10)

    assert refusal(game, trials.offer, "past").reason is Reason.NO_OFFERING
    assert act(game, trials.offer, "test").costs == {"gold": 10}


def test_an_offerings_price_stops_rising_when_the_aims_do():
    game = foretold(offered=TRIBUTE | {"deal": {"costs": {"gold": {"lots": 1_000}}}})

    early, late, later = (
        trials.offering(game, Trial("test", day)).costs["gold"] for day in (10, 90, 130)
    )

    assert early < late == later


def test_an_offering_that_lifts_spares_the_village_once_and_one_that_waits_does():
    game = foretold(effects={"bite": 1_400}, offered=TRIBUTE | {"lifts": True, "waits": True})
    stock(game, gold=100)
    assert refusal(game, trials.offer, "test").reason is Reason.NO_OFFERING
    away(game, 4 * DAY)
    assert game.mods.bite == 1_400

    act(game, trials.offer, "test")

    assert game.mods.bite == 1_000
    assert refusal(game, trials.offer, "test").reason is Reason.NO_OFFERING


def test_turning_the_wall_puts_the_named_material_in_the_maws_way():
    game = foretold(offered=TRIBUTE | {"deal": {"faces": "earth"}})
    stock(game, stone=1, dirt=1, wood=1)
    for material in ("stone", "wood", "dirt"):
        act(game, walls.raise_wall, material)

    act(game, trials.offer, "test")

    assert [layer.material for layer in game.save.maw.fronts[0].layers] == ["dirt", "stone", "wood"]


@pytest.mark.parametrize("day", [1, 9, 41, 42])
def test_a_run_from_before_omens_meets_its_first_with_full_notice(day):
    stored = json.loads(SAVE.dump(started().save))
    del stored["version"], stored["omens"]
    stored["run"]["days_survived"] = day
    game = started()

    save, broken = load_run(json.dumps(stored).encode(), CONTENT, seeds())
    game.replace_save(save)

    assert (broken, schedule.upcoming(game)) == ([], [])
    assert 16 < sequence(game)[0][0] - day <= 16 + CONTENT.rules.omens.every_days


def test_the_export_lists_omens_met_and_known_and_no_others():
    omens = export(foretold(15))["omens"]

    assert [(omen["day"], omen["id"]) for omen in omens] == [(day, "test") for day in (10, 18, 26)]
    assert (omens[0]["score"], omens[0]["marks"]) == (0, 0)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("effects = { bite = 1600 }", "odd: it swells the bite"),
        ("effects = { bite = 1200, toughness = { rock = 700 } }", "odd: it swells the bite"),
        ('effects = { switches = ["west_front"] }', "odd: it swells the bite"),
        ("effects = { pace = { klin = 0 } }", "omens.toml: odd: unknown id 'klin'"),
        ('effects = {}\nanswers.dug = { name = "", of = ["brick"], aim = [1, 1] }', "id 'brick'"),
        ('effects = {}\nanswers.offered = { name = "", aim = [1, 1] }', "odd: the offered answer"),
    ],
)
def test_an_omen_that_breaks_a_promise_stops_the_load(tmp_path, row, message):
    folder = shutil.copytree(TABLES, tmp_path / "tables")
    with (folder / "omens.toml").open("a", encoding="utf-8") as file:
        file.write(f'[odd]\nname = ""\nsign = ""\nblurb = ""\n{row}\n')
        file.write('answers.explored = { name = "", aim = [1, 1] }\n')
        file.write('answers.kept = { name = "", of = ["food"], aim = [1, 1] }\n')

    with pytest.raises(ContentError, match=message):
        load_content(folder)
