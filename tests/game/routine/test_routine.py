"""Work and Brace do a whole visit's chores, and leave every choice to the player."""

from collections import defaultdict
from functools import cache
from random import Random
from statistics import median

import pytest

from balance.casual import Casual
from balance.devoted import Devoted
from balance.playthrough import Playthrough
from game import routine
from game.content import load_content
from game.grid import STRATUM_ROWS
from game.idle import moves
from game.idle.forecast import ends_at
from game.idle.moves import Verb
from game.lifecycle import manager
from game.lifecycle.manager import GameManager
from game.refusals import Reason, Refusal
from game.state.codec import SAVE
from game.state.run import Cause
from game.state.siege import CurrentOmen, Reward
from game.systems.digger import hand_work
from game.systems.effects import deals
from game.systems.mine import digging, picks
from game.systems.omens import answers
from game.systems.people import tales
from game.units import DAY, HOUR
from tests.support import games
from tests.support.games import act, clone, stock


@cache
def _arrivals(seed):
    play, found = Playthrough(Casual(), seed, load_content()), []
    while not play.is_over:
        play.stay_away()
        if not play.game.run.is_dead:
            play.manager.renew_stale_forecast()
            found.append(clone(play.game))
        play.visit()
    return found


def arrivals():
    """Copy the games of two whole casual lines, as they stood at the start of each visit."""
    return [clone(game) for seed in range(2) for game in _arrivals(seed)]


def press(game, action):
    return GameManager(game).act(action)


def ready(game):
    GameManager(game).renew_forecast()
    return game


def subjects(steps, verb):
    return [step.subject for step in steps if step.verb is verb]


@pytest.mark.parametrize(
    ("action", "which"), [(routine.work, routine.WORK), (routine.brace, routine.BRACE)]
)
def test_one_press_is_enough_and_a_second_changes_nothing(action, which):
    for game in arrivals():
        assert press(game, action)
        assert routine.preview(game, which) == [], game.run.days_survived
        before = SAVE.dump(game.save)

        assert press(game, action) == []
        assert SAVE.dump(game.save) == before


def test_work_makes_no_choice_and_leaves_every_answer_of_a_tale_affordable():
    def choices(game):
        save = game.save
        answers = tales.open_answers(game).items()
        affordable = {key for key, one in answers if deals.can_pay(game, tales.terms(game, one))}
        return (save.training.perks, save.relics.kept, save.refuge, save.council.told), affordable

    with_tales = 0
    for game in arrivals():
        made, affordable = choices(clone(game))
        press(game, routine.work)

        assert choices(game)[0] == made
        assert choices(game)[1] >= affordable
        with_tales += bool(affordable)
    assert with_tales > 10


def test_work_alone_reaches_the_deep_strata_and_walls_with_crafted_blocks():
    played = arrivals()
    raised = {key for game in played for key in subjects(press(game, routine.work), Verb.WALL)}

    assert {"brick", "mortar_block"} <= raised
    assert max(game.run.depth_reached for game in played) > 4 * STRATUM_ROWS


def test_a_preview_changes_nothing_and_begins_with_the_first_step():
    for game in arrivals()[::3]:
        before = SAVE.dump(game.save)
        first = routine.preview(game, routine.WORK)[0]

        assert SAVE.dump(game.save) == before
        assert press(game, routine.work)[0] == first


@pytest.mark.parametrize("seed", range(4))
def test_a_step_that_is_refused_does_not_stop_the_others(seed, monkeypatch):
    game = clone(Random(seed).choice(_arrivals(0)[2:20]))
    make = moves.make

    def refusing_crafts(game, move):
        if move.verb is Verb.CRAFT:
            raise Refusal(Reason.QUEUE_FULL)
        return make(game, move)

    monkeypatch.setattr(moves, "make", refusing_crafts)
    kept_shifts = routine.WORK.make_plan(game).shifts
    before = hand_work.shifts_left(game)
    steps = press(game, routine.work)

    assert steps
    assert subjects(steps, Verb.CRAFT) == []
    assert hand_work.shifts_left(game) == before - kept_shifts


@pytest.mark.parametrize("action", [routine.work, routine.brace])
def test_a_paused_run_is_refused_whole(action):
    game = games.started()
    act(game, manager.pause_game)

    assert games.refusal(game, action).reason is Reason.PAUSED


def test_work_keeps_to_the_goal_that_the_player_chose_until_it_is_released():
    game = games.started()
    picks.add(game, "stone_pick", 9)
    act(game, digging.plan, "clay")

    assert press(ready(game), routine.work)
    assert game.save.tasks.goal == "clay"

    act(game, digging.release_goal)
    games.away(game, 6 * HOUR)
    press(ready(game), routine.work)

    assert game.save.tasks.goal == "deeper"


def test_work_uses_a_feat_only_when_another_would_be_lost():
    used = {}
    for day in (20, 28, 35):  # The uses are earned on days 20, 28 and 36, and two can be saved.
        game = games.at_peace(calling="miner")
        game.run.days_survived = day
        stock(game, wood=9_999)
        used[day] = subjects(press(ready(game), routine.work), Verb.FEAT)

    assert used == {20: [], 28: [], 35: ["pitfall"]}


def test_brace_raises_the_metal_that_work_keeps():
    worked = games.started()
    stock(worked, iron=40)
    braced = clone(ready(worked))

    assert "iron" not in subjects(press(worked, routine.work), Verb.WALL)
    assert "iron" in subjects(press(braced, routine.brace), Verb.WALL)


def test_brace_puts_off_a_death_by_thirst():
    game = games.at_peace()
    games.set_stores(game, water=0)
    game.save.survival.water.meter //= 10
    before = ready(game).save.forecast
    press(game, routine.brace)

    assert before.cause is Cause.DEHYDRATION_AWAY
    assert ends_at(game.save.forecast) > ends_at(before) + DAY


@pytest.mark.parametrize("reward", Reward)
def test_work_meets_the_aim_of_every_kind_of_answer(reward):
    omens, scores = load_content().omens, defaultdict(list)
    for seed in range(2):
        play = Playthrough(Devoted(omen_reward=reward, visit_hours=(0, 12)), seed, load_content())
        play.until(72)
        for met in play.game.save.omens.met:
            scores[omens[met.id].answers[reward].work].append(met.score)

    assert len(scores) >= 3
    assert min(map(median, scores.values())) >= 90, scores


def test_work_makes_an_offering_only_once_it_is_chosen_and_stops_at_the_aim():
    game = games.at_peace()
    game.run.days_survived, game.save.omens.current = 8, CurrentOmen("torpor", 10)
    stock(game, wood=9_999)
    assert subjects(press(ready(clone(game)), routine.work), Verb.OFFER) == []

    act(game, answers.choose, "torpor", Reward.TIME)
    press(ready(game), routine.work)

    assert (answers.progress(game).done, answers.score(game)) == (2, 100)


def test_work_keeps_the_iron_for_a_pick_that_is_two_steps_up():
    game = games.at_peace()
    games.sink_shaft(game, 225)
    picks.add(game, "copper_pick", 1)
    games.place(game, "forge", loads=0)
    stock(game, iron=60, coal=200)

    assert "steel" not in subjects(press(ready(game), routine.work), Verb.CRAFT)


def test_rock_that_an_omen_asks_for_goes_into_the_wall_before_any_building():
    game = games.at_peace()
    game.run.days_survived, game.save.omens.current = 8, CurrentOmen("toothache", 10)
    stock(game, stone=50, wood=999, clay=999)
    act(game, answers.choose, "toothache", Reward.TIME)

    press(ready(game), routine.work)

    assert answers.progress(game).done >= 50


def test_a_first_visit_builds_one_lodge_since_one_feeds_the_village():
    game = games.started()
    press(ready(game), routine.work)

    assert game.save.machines["hunting_lodge"].count == 1


def test_water_comes_before_saving_shifts_for_an_offering():
    game = games.at_peace()
    game.run.days_survived, game.save.omens.current = 8, CurrentOmen("keening", 10, Reward.SOULS)
    games.set_stores(game, water=0)
    while hand_work.shifts_left(game) >= answers.open_offering(game).deal.shifts:
        hand_work.spend_shift(game)

    assert "water" in subjects(press(ready(game), routine.work), Verb.GATHER)


def test_a_first_brace_leaves_nothing_for_a_second():
    game = ready(games.started())
    press(game, routine.brace)

    assert routine.preview(game, routine.BRACE) == []
