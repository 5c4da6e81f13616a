"""The first run: a frozen clock, and five beats that cannot strand anyone."""

from contextlib import suppress
from random import Random

import pytest

from game import routine
from game.lifecycle.callings import choose_calling
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.manager import GameManager
from game.refusals import Reason, Refusal
from game.state.village import CraftOrder
from game.systems.digger import gathering, hand_work, tutorial
from game.systems.digger.tutorial import Step, current_step
from game.systems.mine import digging
from game.systems.people import elder_goals
from game.systems.siege import walls
from game.systems.works import building
from game.units import DAY
from tests.support.edge_saves import examples
from tests.support.games import act, away, fall, first_game, refusal, retune, stock
from tests.support.random_actions import random_action

BUTTONS = {
    Step.DIG: digging.dig,
    Step.ROCKS: lambda game: gathering.gather(game, "rocks"),
    Step.WORK: routine.work,
    Step.WALL: lambda game: walls.raise_wall(game, *tutorial.first_wall(game)),
    Step.CALLING: lambda game: choose_calling(game, "miner"),
}


@pytest.fixture
def game():
    return first_game()


def follow(game):
    """Press each beat's button until none is left. Any refusal fails the test."""
    beats = []
    while (beat := current_step(game)) and len(beats) < 2 * len(Step):
        beats.append(beat)
        act(game, BUTTONS[beat])
    assert current_step(game) is None
    return beats


def test_five_presses_take_a_new_player_through_and_start_the_clock():
    for seed in examples(20):
        game = first_game(seed)

        assert follow(game) == list(Step), f"seed {seed}"
        assert (game.run.tutorial_clock_frozen, game.profile.has_played) == (False, True)
        assert elder_goals.current_goal(game) == next(iter(game.content.goals))


def test_whatever_a_new_player_tries_first_the_beats_still_lead_through():
    for seed in examples(40):
        chance, game = Random(seed), first_game(seed)
        for _ in range(chance.randrange(25)):
            action = random_action(game, chance)
            with suppress(Refusal):
                act(game, action)
            away(game, chance.choice([0, 30, DAY]))
            if not game.run.tutorial_clock_frozen:
                break
        game.save.clock.is_paused = False

        follow(game)


def test_one_who_tries_a_command_and_leaves_never_dies_and_digs_only_so_much(game):
    retune(game, rules={"digging": {"tutorial_tiles": 150}})
    act(game, digging.dig)
    maw, shifts = repr(game.save.maw), hand_work.shifts_left(game)

    summary = away(game, 1_460 * DAY)

    assert (game.run.is_dead, game.run.days_survived, summary.food_consumed) == (False, 0, 0)
    assert (repr(game.save.maw), hand_work.shifts_left(game)) == (maw, shifts)
    assert game.run.blocks_mined == 150
    assert refusal(game, digging.dig).reason is Reason.TUTORIAL_DUG
    GameManager(game).renew_forecast()
    assert game.save.forecast.death_at is None


def test_nothing_is_built_before_the_clock_starts(game):
    stock(game, **game.content.buildings["well"].cost)

    assert refusal(game, building.build, "well").reason is Reason.CLOCK_FROZEN


def test_skipping_goes_to_the_calling_and_does_not_start_the_clock(game):
    act(game, tutorial.skip)

    assert (current_step(game), game.run.tutorial_clock_frozen) == (Step.CALLING, True)


@pytest.mark.parametrize("calling", ["mason", "none"])
def test_choosing_any_calling_or_none_starts_the_clock_once(game, calling):
    act(game, choose_calling, calling)
    away(game, DAY)

    assert (game.run.days_survived, current_step(game)) == (1, None)
    assert game.save.training.nodes == ({"masonry": 1} if game.run.calling else {})
    assert refusal(game, choose_calling, "miner").reason in (Reason.CALLING_FIXED, Reason.CLASSLESS)


@pytest.fixture
def fell_early(game):
    """A new player who started the clock before the first beat, and died."""
    act(game, choose_calling, "miner")
    return fall(game)


@pytest.mark.parametrize(("queue_tutorial", "beat"), [(True, Step.DIG), (False, None)])
def test_an_heir_resumes_guidance_only_if_it_is_asked_for(fell_early, queue_tutorial, beat):
    assert not fell_early.profile.has_played

    act(fell_early, continue_as_relative, queue_tutorial=queue_tutorial)

    assert (current_step(fell_early), fell_early.profile.has_played) == (beat, True)


def test_the_rock_beat_skips_itself_when_no_rock_is_left(fell_early):
    fell_early.save.hands.rocks = 0
    act(fell_early, continue_as_relative, queue_tutorial=True)

    assert Step.ROCKS not in follow(fell_early)


def test_the_work_beat_skips_itself_when_the_workshop_is_full(fell_early):
    retune(fell_early, rules={"workshop": {"orders": 1}})
    fell_early.save.crafts_underway["brick"] = CraftOrder(100, DAY)
    act(fell_early, continue_as_relative, queue_tutorial=True)

    assert Step.WORK not in follow(fell_early)
