"""Whole lines of a player who presses only the two suggestions."""

from functools import cache
from itertools import pairwise

import pytest

from balance.casual import Casual
from balance.playthrough import Playthrough
from game.content import load_content
from game.grid import STRATUM_ROWS
from game.idle.moves import Verb
from game.idle.suggestions import suggest
from game.lifecycle.manager import GameManager
from tests.support.games import started, stock

pytestmark = pytest.mark.parametrize("seed", range(2))


@cache
def visits(seed):
    """The play until the first death, and the suggestions pressed at each visit."""
    play, pressed = Playthrough(Casual(), seed, load_content()), []
    while play.game.run.generation == 1 + play.game.run.retirements and not play.is_over:
        pressed.append(play.followed[sum(map(len, pressed)) :])
        play.stay_away()
        play.visit()
    return play, pressed


def test_it_teaches_the_refined_blocks_and_keeps_the_mine_going_down(seed):
    play, _ = visits(seed)

    for verb in (Verb.CRAFT, Verb.WALL):
        made = {step.move.subject for step in play.followed if step.move.verb is verb}
        assert {"brick", "mortar_block", "steel"} <= made
    assert play.game.run.depth_reached > 4 * STRATUM_ROWS


def test_the_queue_is_never_turned_one_way_and_straight_back(seed):
    for steps in visits(seed)[1]:
        digs = [step for step in steps if step.move.verb is Verb.DIG]
        for first, second in pairwise(digs):
            is_for_nothing = not first.move.amount and first.move.subject != second.move.subject
            assert not (is_for_nothing and second.seconds and not first.seconds), steps


def test_metal_for_a_pick_goes_into_the_wall_once_at_most(seed):
    play, waiting, lost = visits(seed)[0], set(), 0
    for step in play.followed:
        move, content = step.move, play.game.content
        if move.verb is Verb.CRAFT and move.subject in content.picks:
            waiting -= content.recipes[move.subject].cost.keys()
        elif move.verb is Verb.CRAFT and step.towards in content.picks:
            waiting.add(move.subject)
        elif move.verb is Verb.WALL and move.subject in waiting:
            waiting.remove(move.subject)
            lost += 1

    assert lost <= 1


def test_no_more_shifts_are_suggested_than_there_are_rocks(seed):
    game = started(seed)
    game.save.picks["stone_pick"], game.save.hands.rocks = 5_000, 1
    game.save.council.goal = list(game.content.goals).index("first_well")
    stock(game, wood=999, clay=999)
    GameManager(game).renew_forecast()

    rocks = [idea.move for idea in suggest(game) if idea and idea.move.subject == "rocks"]

    assert [move.amount for move in rocks] == [1]
