"""Tales: their scenes, their answers, and what comes of them."""

from dataclasses import fields

import pytest

from balance.devoted import Devoted
from balance.playthrough import Playthrough
from game.content import load_content
from game.content.effects import Switch
from game.idle.forecast import look_ahead
from game.refusals import Reason
from game.state.events import EventKind
from game.state.profile import Profile
from game.systems.people import tales
from game.systems.stores import goods
from game.units import DAY, FOOD, WATER, add_into
from tests.support.games import (
    act,
    at_peace,
    away,
    clone,
    refusal,
    reloaded,
    retune,
    set_stores,
    stock,
    tuned,
)

CONTENT = load_content()
LONGEST_LINE = 170


def asked(scene, seed=1, day=0):
    """A village of 40 that can pay for anything, and has no other reward coming."""
    game = retune(at_peace(seed), rules={"village": {"milestone_gives": {}}})
    stock(game, **dict.fromkeys(CONTENT.materials, 1_000))
    council = game.save.council
    council.request, council.asked_day, council.request_day = scene, day, 1_000
    return game


def lived(seed, profile, *, answering):
    """The scenes of a long line whose player always gives the first answer, or never any."""
    game, scenes = asked("", seed), []
    game.profile, game.save.council.request_day = profile, game.rules.tales.first_day
    for day in range(LONGEST_LINE + 1):
        game.run.days_survived = day
        if day == game.save.council.request_day:
            tales.open_next_scene(game)
            scenes.append(game.save.council.request)
        if answering and game.save.council.request:
            stock(game, **dict.fromkeys(CONTENT.materials, 10**7))
            set_stores(game, 5_000, 5_000)
            game.save.hands.shift_seconds = DAY
            tales.answer(game, next(iter(tales.open_answers(game))))
    return scenes


@pytest.mark.parametrize("answering", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_the_longest_line_never_runs_dry_and_hears_no_scene_twice(seed, answering):
    scenes, rules = lived(seed, Profile(), answering=answering), CONTENT.rules.tales

    assert all(scenes)
    assert len(set(scenes)) == len(scenes) >= (LONGEST_LINE - rules.first_day) // rules.every_days


@pytest.mark.parametrize("seed", range(3))
def test_a_second_line_finds_most_of_its_tales_new(seed):
    profile = Profile()
    first = lived(seed, profile, answering=True)
    assert profile.tales_met == first

    second = lived(seed + 100, profile, answering=True)

    assert len(set(second) - set(first)) > 0.6 * len(second)


def test_a_scene_waits_until_the_next_is_due_and_lapses_at_no_cost(game):
    away(game, game.rules.tales.first_day * DAY)
    scene, answer = game.save.council.request, next(iter(tales.open_answers(game)))

    away(game, tales.seconds_left(game) - 1)
    assert game.save.council.request == scene
    away(game, 1)

    assert refusal(game, tales.answer, answer).reason is Reason.NO_REQUEST
    assert (game.save.inventory, game.save.village.population) == ({}, 40)
    assert game.profile.tales_met == []


def test_answering_at_once_brings_the_next_scene_no_sooner(game):
    away(game, game.rules.tales.first_day * DAY)
    due = game.save.council.request_day

    act(game, tales.answer, list(tales.open_answers(game))[-1])

    assert game.save.council.request_day == due


def test_every_answer_takes_and_gives_what_it_showed_once():
    for scene in CONTENT.tales:
        shown = asked(scene, day=30)
        for key, answer in tales.open_answers(shown).items():
            game, offered = clone(shown), tales.terms(shown, answer)
            game.run.days_survived = 34
            expected = {good: goods.in_stock(game, good) for good in ("souls", *CONTENT.materials)}
            expected |= {good: goods.in_stock(game, good) for good in ("food", "water")}
            add_into(expected, offered.gives)
            for price in (offered.costs, offered.takes):
                add_into(expected, {good: -amount for good, amount in price.items()})

            act(game, tales.answer, key)

            assert {good: goods.in_stock(game, good) for good in expected} == expected, key
            assert tales.open_answers(game) == {}


def test_an_answer_is_never_paid_from_the_diggers_own_meter():
    game = asked("strangers")
    price = tales.terms(game, CONTENT.answers["strangers.feed"]).costs["food"]
    set_stores(game, food=price - 1)

    assert refusal(game, tales.answer, "strangers.feed").stock == {"food": price - 1}


def test_no_tale_takes_the_last_soul():
    game = asked("fever", day=100)
    game.save.village.population = 3

    act(game, tales.answer, "fever.deny")

    assert game.save.village.population == 1


def test_what_comes_later_comes_once_on_its_dawn_at_the_figure_shown():
    game, answer = asked("potter", day=30), CONTENT.answers["potter.blocks"]
    [(block, promised)] = tales.terms(game, answer.later[0]).gives.items()
    act(game, tales.answer, "potter.blocks")
    game.save.council.asked_day = 90
    game = retune(reloaded(game))

    assert block not in away(game, answer.after_days * DAY - 1).resources_gained
    assert away(game, 1).resources_gained == {block: promised}
    assert game.save.journal[-1].kind is EventKind.TALE_UPSHOT
    assert away(game, 10 * DAY).resources_gained == {}


def test_even_odds_are_even_and_the_hour_of_the_answer_does_not_change_them():
    def outcome(seed, wait):
        game = asked("snares", seed)
        away(game, wait)
        act(game, tales.answer, "snares.big")
        away(game, 8 * DAY)
        return next(e.subject for e in game.events if e.kind is EventKind.TALE_UPSHOT)

    outcomes = [outcome(seed, 0) for seed in range(40)]

    assert 12 <= outcomes.count("snares.big.0") <= 28
    assert [outcome(seed, 2 * DAY) for seed in range(8)] == outcomes[:8]


def test_the_forecast_counts_what_is_to_come_from_the_moment_of_the_answer():
    game = asked("scarecrow")
    front = game.save.maw.fronts[0]
    front.walk_seconds, game.save.maw.bite = 5 * DAY, 1_000
    before = look_ahead(game).death_at

    act(game, tales.answer, "scarecrow.build")
    foreseen = look_ahead(game).death_at
    away(game, 100 * DAY)

    assert before < foreseen == game.save.clock.seconds


def test_a_sequel_follows_its_answer_and_never_comes_unprompted():
    game = asked("strangers")
    game.save.council.request_day = game.rules.tales.sequel_days
    act(game, tales.answer, "strangers.feed")

    away(game, game.rules.tales.sequel_days * DAY)

    assert game.save.council.request == "strangers_kin"
    assert set(lived(1, Profile(), answering=False)) <= set(tales.opening_scenes(CONTENT))


def test_no_answer_is_as_good_as_another_in_every_way():
    def merits(answer):
        deal = answer.deal
        sums = {key: amount.lots for key, amount in deal.gives.items()}
        for price in (deal.costs, deal.takes):
            add_into(sums, {key: -amount.lots for key, amount in price.items()})
        numbers = {part.name for part in fields(deal) if type(part.default) is int}
        others = numbers - {"rests", "shifts", "days", "after_days"}
        sums |= {name: getattr(deal, name) for name in others}
        sums |= {"shifts": deal.rests - deal.shifts, deal.begins: deal.days}
        return sums | {repr(answer.later): 1, answer.sequel: 1, "": 0, "[]": 0}

    for key, scene in CONTENT.tales.items():
        all_merits = list(map(merits, scene.answers.values()))
        for one in all_merits:
            for other in all_merits:
                assert (
                    one is other
                    or any(n > other.get(k, 0) for k, n in one.items())
                    or any(n < one.get(k, 0) for k, n in other.items())
                ), f"Two answers of {key} have the same merits."


def test_the_first_answer_never_costs_souls_births_or_much_food_or_water():
    for key, scene in CONTENT.tales.items():
        first = next(iter(scene.answers.values()))
        for deal in (passage.deal for passage in (first, *first.later)):
            switches = CONTENT.conditions[deal.begins].effects.switches if deal.begins else []
            supplies = [deal.costs[good].lots for good in (FOOD, WATER) if good in deal.costs]

            assert not deal.takes, key
            assert Switch.NO_BIRTHS not in switches, key
            assert max(supplies, default=0) <= 600, key


@pytest.mark.parametrize("day", [0, 20, 40, 60, 80, 100])
def test_new_scenes_take_gold_at_every_stage_of_a_line(day):
    scenes = [CONTENT.tales[key] for key in tales.opening_scenes(CONTENT)]
    answers = [a for one in scenes if day <= one.from_day < day + 20 for a in one.answers.values()]

    assert any("gold" in answer.deal.costs for answer in answers)


def test_a_devoted_player_answers_every_scene_that_comes():
    play = Playthrough(Devoted(), 1, tuned())
    play.until(CONTENT.rules.tales.first_day + 5 * CONTENT.rules.tales.every_days + 3)

    assert len(play.game.profile.tales_met) == len(play.game.save.council.told) == 6
