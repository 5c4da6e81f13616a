"""Omens come as foretold, and the chosen answer is paid for the share of it that was done."""

import json
import shutil
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from game.content import TABLES, ContentError, load_content, table_index
from game.content.omens import Omen
from game.idle.forecast import look_ahead
from game.lifecycle import harrow, new_run
from game.lifecycle.export import export
from game.lifecycle.loading import load_run
from game.refusals import Reason
from game.state.codec import SAVE
from game.state.events import EventKind
from game.state.siege import CurrentOmen, MetOmen, OmenWork, Reward
from game.systems.digger import gathering
from game.systems.effects import conditions
from game.systems.mine import digging
from game.systems.omens import answers, schedule
from game.systems.siege import walls
from game.systems.works import crafts
from game.units import DAY, HP
from tests.support import games
from tests.support.games import act, at_peace, away, clone, refusal, retune, seeds, started, stock

CONTENT = load_content()
TIME, SOULS = Reward
RULES = {
    "introduced_on_day": 6,
    "first_day": 10,
    "every_days": 8,
    "days": 4,
    "late_day": 90,
    "past_aim": 200,
    "time_reward": 1_200,
    "souls_reward": 500,
}
STONE = {"name": "", "work": "raised", "of": ["rock"], "aim": [100, 300]}
TRIBUTE = {"name": "", "work": "offered", "aim": [2, 2], "deal": {"costs": {"gold": 10}}}


def foretold(day=6, effects=None, last_day=None, chosen=None, time=STONE, souls=TRIBUTE):
    """A village at peace, whose first omen begins on day 10. The bite is 1,000 and steady.

    A lot is always 20 souls, so a full answer brings 10.
    """
    row = {"name": "the Test", "sign": "", "blurb": "", "is_helpful": True, "last_day": last_day}
    row |= {"effects": effects or {}, "answers": {"time": time, "souls": souls}}
    rules = {"omens": RULES, "maw": {"learning": 0}, "walls": {"capacity": 1_000}}
    game = retune(at_peace(), rules=rules, wares={"souls": {"value": 1, "max_per_lot": 20}})
    omen = TypeAdapter(Omen).validate_python(row, extra="forbid")
    game.content = replace(game.content, omens={"test": omen})
    game.save.maw.bite = 1_000
    away(game, day * DAY)
    if chosen:
        act(game, answers.choose, "test", chosen)
    return game


def raise_stone(game, blocks):
    stock(game, stone=blocks)
    act(game, walls.raise_wall, "stone", blocks)


def sequence(game, days=200):
    return [(day, key) for day in range(days) if (key := schedule.omen_on(game, day))]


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


@pytest.mark.parametrize("days_of_water", [3, 19, 20, 45, 1_000])
def test_every_omen_that_the_forecast_counts_is_known_and_so_is_every_near_one(days_of_water):
    game = foretold(day=0)
    games.set_stores(game, food=10_000, water=20 * days_of_water)
    away(game, DAY // 2)
    game.save.forecast, ahead = look_ahead(game), clone(game)
    away(ahead, game.rules.time.forecast_days * DAY)
    begun = {event.day for event in ahead.events if event.kind is EventKind.OMEN_BEGAN}

    assert [omen.day for omen in schedule.upcoming(game)] == [10]
    assert [omen.day for omen in schedule.in_forecast(game)] == sorted(begun | {10})


def test_its_effects_hold_for_its_days_and_the_forecast_counts_them():
    game = foretold(9, effects={"bite": 0}, last_day={"bite": 2_000})
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = 0, 4_500 * HP
    assert look_ahead(game).death_at == 15 * DAY + DAY // 2

    assert [away(game, DAY).maw_damage // HP for _ in range(6)] == [1_000, 0, 0, 0, 2_000, 1_000]


@pytest.mark.parametrize(
    ("blocks", "score", "setback"), [(1, 1, 1), (50, 50, 60), (100, 100, 120), (400, 140, 120)]
)
def test_the_answer_for_time_sets_the_bite_back_by_the_share_done_up_to_the_aim(
    blocks, score, setback
):
    game = foretold(chosen=TIME)
    stock(game, dirt=50)
    act(game, walls.raise_wall, "dirt")
    raise_stone(game, blocks)
    retune(game, rules={"maw": {"daily_bite": 100}})

    away(game, 8 * DAY)

    ended = [(e.subject, e.amount, e.day) for e in game.events if e.kind is EventKind.OMEN_ENDED]
    assert ended == [("test", score, 14)]
    assert (game.save.maw.bite, game.save.village.population) == (1_800 - setback, 40)
    assert game.save.omens.current == CurrentOmen("test", 18)


@pytest.mark.parametrize(("blocks", "souls"), [(9, 0), (59, 5), (100, 10), (400, 10)])
def test_the_answer_for_souls_brings_them_by_the_share_done_whatever_the_housing(blocks, souls):
    game = foretold(chosen=SOULS, time=TRIBUTE, souls=STONE)
    game.save.village.population = game.mods.housing
    raise_stone(game, blocks)
    retune(game, rules={"maw": {"daily_bite": 100}})

    away(game, 8 * DAY)

    assert game.save.village.population == game.mods.housing + souls
    assert (game.save.omens.met[0].souls, game.save.maw.bite) == (souls, 1_800)


def test_the_forecast_counts_the_reward():
    game = foretold(9, chosen=TIME)
    retune(game, rules={"maw": {"daily_bite": 100}})
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = 0, 9_000 * HP
    unanswered = look_ahead(game).death_at

    game.save.omens.current.done = 100

    assert look_ahead(game).death_at > unanswered


def test_work_counts_only_once_an_answer_is_chosen():
    game = foretold()
    raise_stone(game, 100)
    unanswered = clone(game)
    act(game, answers.choose, "test", TIME)
    away(unanswered, 8 * DAY)

    assert answers.progress(game).done == 0
    assert unanswered.save.omens.met == [MetOmen("test", 10, score=0)]


def test_the_choice_can_change_until_work_on_it_is_done():
    game = foretold(chosen=SOULS)
    assert (answers.choices(game), answers.awaits_choice(game)) == ([TIME, SOULS], False)
    act(game, answers.choose, "test", TIME)

    raise_stone(game, 1)

    assert answers.choices(game) == []
    assert refusal(game, answers.choose, "test", SOULS).reason is Reason.NO_ANSWER


def test_a_choice_waits_from_the_introduction_of_omens_until_the_last_day():
    game, waits, possible = retune(foretold(), rules={"omens": {"introduced_on_day": 8}}), [], []
    for day in range(6, 15):
        waits += [day] * answers.awaits_choice(game)
        possible += [day] * bool(answers.choices(game))
        away(game, DAY)

    assert (waits, possible) == ([8, 9, 10, 11, 12, 14], [8, 9, 10, 11, 12, 13, 14])


def keep_a_barren_relic(game):
    key = next(k for k, relic in CONTENT.relics.items() if "no_births" in relic.price.switches)
    game.save.relics.kept = {next(iter(CONTENT.rooms)): key}


@pytest.mark.parametrize(
    ("change", "offered"),
    [
        (lambda _: None, [TIME, SOULS]),
        (lambda game: conditions.begin(game, "short_commons", days=3), [TIME, SOULS]),
        (lambda game: conditions.begin(game, "short_commons"), [TIME]),
        (lambda game: setattr(game.save.refuge, "first_day", 9), [TIME]),
        (keep_a_barren_relic, [TIME]),
    ],
)
def test_souls_are_offered_until_births_have_stopped_for_good(change, offered):
    game = foretold(10, effects={"switches": ["no_births"]})

    change(game)
    game.refresh_modifiers()

    assert answers.choices(game) == offered


def test_an_aim_follows_the_day_alone():
    game = foretold()
    answer = game.content.omens["test"].answers[TIME]

    assert [answers.aim(game, answer, day) for day in (10, 50, 90, 200)] == [100, 200, 300, 300]


@pytest.mark.parametrize(
    ("kind", "of", "work", "done"),
    [
        ("dug", ["earth", "rock", "fuel"], lambda game: act(game, digging.plan, tiles=3), 3),
        ("gathered", ["wood"], lambda game: act(game, gathering.gather, "wood", 3), 3),
        ("gathered", ["water"], lambda game: act(game, gathering.gather, "wood", 3), 0),
        ("crafted", ["stone_pick"], lambda game: act(game, crafts.craft, "stone_pick", 2), 2),
        ("dug", ["rock"], lambda game: raise_stone(game, 5), 0),
    ],
)
def test_each_kind_of_work_counts_what_it_names(kind, of, work, done):
    game = foretold(chosen=TIME, time={"name": "", "work": kind, "of": of, "aim": [50, 50]})
    stock(game, stone=12)

    work(game)
    away(game, DAY)

    assert answers.progress(game).done == done


def test_no_omen_lets_a_full_store_be_gathered_into():
    game = foretold(chosen=TIME, time=STONE | {"work": "gathered", "of": ["water"]})
    game.save.survival.water.meter = games.survival.meter_capacity(game)
    games.set_stores(game, water=10_000)

    assert refusal(game, gathering.gather, "water").reason is Reason.STORE_FULL


def test_an_offering_costs_more_each_time():
    game = foretold(chosen=SOULS)
    stock(game, gold=59)

    assert [act(game, answers.offer, "test").costs["gold"] for _ in range(2)] == [10, 20]
    assert refusal(game, answers.offer, "test").cost == {"gold": 30}
    assert answers.score(game) == 100


@pytest.mark.parametrize("chosen", [None, TIME])
def test_only_the_chosen_offering_can_be_made(chosen):
    game = foretold(chosen=chosen)
    stock(game, gold=10)

    assert refusal(game, answers.offer, "test").reason is Reason.NO_ANSWER


def test_what_was_meant_for_an_omen_that_has_passed_is_not_done_for_the_next():
    game = foretold(chosen=SOULS)
    stock(game, gold=10)

    assert refusal(game, answers.choose, "past", TIME).reason is Reason.NO_ANSWER
    assert refusal(game, answers.offer, "past").reason is Reason.NO_ANSWER


def test_an_offerings_price_stops_rising_when_the_aims_do():
    game = foretold(souls=TRIBUTE | {"deal": {"costs": {"gold": {"lots": 1_000}}}})
    answer = game.content.omens["test"].answers[SOULS]

    early, late, later = (answers.offering(game, answer, d).costs["gold"] for d in (10, 90, 130))

    assert early < late == later


def test_an_offering_that_lifts_spares_the_village_and_is_made_once():
    lifting = TRIBUTE | {"lifts": True, "aim": [1, 1]}
    game = foretold(10, effects={"bite": 1_400}, chosen=SOULS, souls=lifting)
    stock(game, gold=100)
    assert game.mods.bite == 1_400

    act(game, answers.offer, "test")

    assert (game.mods.bite, answers.score(game)) == (1_000, 100)
    assert refusal(game, answers.offer, "test").reason is Reason.NO_ANSWER


def effort_of(answer):
    if answer.deal:
        return "shifts" if answer.deal.shifts else "goods"
    return {"gathered": "shifts", "raised": "goods"}.get(answer.work, answer.work)


@pytest.mark.parametrize("key", CONTENT.omens)
def test_an_omens_answers_cost_different_things_and_neither_is_junk_or_out_of_reach(key):
    game, omen = started(), CONTENT.omens[key]

    assert len({effort_of(answer) for answer in omen.answers.values()}) == 2
    for answer in omen.answers.values():
        assert table_index.ids_counted(CONTENT, answer) or answer.deal
        assert {*answer.of} <= {"ore", "fuel", "rock", "walls", "wood", "fired", "metal"}
        assert answer.work is not OmenWork.CRAFTED or omen.from_day >= 18
        if last := answers.offering(game, answer, 200, nth=answers.aim(game, answer, 200)):
            assert last.deal.shifts <= game.rules.shifts.max_saved
            assert not last.costs.keys() & CONTENT.recipes.keys()
            assert last.costs.get("food", 0) <= game.mods.silo_capacity
            assert last.costs.get("water", 0) <= game.mods.tower_capacity


def upgraded(trial, met=(), **stores):
    """Load a save of version 7 on day 42, with this trial open."""
    game = games.started()
    games.set_stores(game, **stores)
    stored = json.loads(SAVE.dump(game.save)) | {"version": 7}
    stored["run"]["days_survived"] = 42
    stored["omens"] = {"first_day": 0, "trial": trial, "met": [*met]}
    save, broken = load_run(json.dumps(stored).encode(), CONTENT, seeds)
    assert broken == []
    game.replace_save(save)
    return game


@pytest.mark.parametrize(
    ("key", "done", "score"),
    [
        ("moult", {"offered": 2, "raised": 365}, 66),
        ("torpor", {"offered": 2, "dug": 137 * 4, "explored": 4}, 113),
        ("burrowing", {"explored": 1}, 8),
        ("thirst", {}, 10),  # It counted 345 water in store, of 1,150.
    ],
)
def test_an_open_trial_becomes_the_answer_for_time_and_scores_no_lower(key, done, score):
    game = upgraded({"id": key, "day": 42, "done": done}, food=300, water=345)
    assert (answers.progress(game).reward, answers.choices(game)) == (TIME, [])

    game.run.days_survived = 46
    answers.at_dawn(game)

    [met] = game.save.omens.met
    assert (met.score, met.setback_seconds) == (score, answers.setback_seconds(game, score))


def test_work_after_the_upgrade_adds_to_what_the_trial_had():
    game = upgraded({"id": "toothache", "day": 42, "done": {"offered": 1, "crafted": 6}})
    half = answers.progress(game).aim // 2

    raise_stone(game, half)

    assert answers.score(game) == 100


def test_a_trial_with_no_work_done_awaits_the_choice():
    assert answers.awaits_choice(upgraded({"id": "moult", "day": 42, "done": {}}))


@pytest.mark.parametrize(("key", "score"), [("burrowing", 100), ("shadow", 33)])
def test_an_omen_that_was_paid_off_stays_lifted(key, score):
    game = upgraded({"id": key, "day": 42, "done": {"offered": 1}})

    assert game.mods == upgraded(None).mods != upgraded({"id": key, "day": 42, "done": {}}).mods
    assert (answers.score(game), answers.open_offering(game)) == (score, None)


def test_past_scores_stay_and_their_marks_are_told_as_time():
    game = upgraded(None, met=[{"id": "moult", "day": 10, "score": 70, "marks": 2}])

    assert game.save.omens.met == [MetOmen("moult", 10, 70, setback_seconds=DAY * 70 // 100)]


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
    game = foretold(15)
    act(game, answers.choose, "test", TIME)
    raise_stone(game, 60)

    omens = export(game)["omens"]

    assert [(omen["day"], omen["id"]) for omen in omens] == [(day, "test") for day in (10, 18, 26)]
    assert (omens[0]["score"], omens[0]["setback_seconds"], omens[0]["souls"]) == (0, 0, 0)
    assert (omens[1]["score"], omens[1]["chosen"], omens[1]["done"]) == (50, TIME, {"raised": 60})


DIG = 'work = "dug", of = ["ore"]'


@pytest.mark.parametrize(
    ("effects", "answer", "message"),
    [
        ("bite = 1600", DIG, "odd: it swells the bite"),
        ("bite = 1200, toughness = { rock = 700 }", DIG, "odd: it swells the bite"),
        ('switches = ["west_front"]', DIG, "odd: it swells the bite"),
        ("pace = { klin = 0 }", DIG, "omens.toml: odd: unknown id 'klin'"),
        ("", 'work = "dug", of = ["brick"]', "id 'brick'"),
        ("", 'work = "dug"', "odd: the souls answer must say what it is of"),
        ("", 'work = "offered"', "odd: an offered answer has a deal"),
        ("", "", "odd"),
    ],
)
def test_an_omen_that_breaks_a_promise_stops_the_load(tmp_path, effects, answer, message):
    folder = shutil.copytree(TABLES, tmp_path / "tables")
    with (folder / "omens.toml").open("a", encoding="utf-8") as file:
        file.write(f'[odd]\nname = ""\nsign = ""\nblurb = ""\neffects = {{ {effects} }}\n')
        file.write(f'answers.time = {{ name = "", aim = [1, 1], {DIG} }}\n')
        if answer:
            file.write(f'answers.souls = {{ name = "", aim = [1, 1], {answer} }}\n')

    with pytest.raises(ContentError, match=message):
        load_content(folder)
