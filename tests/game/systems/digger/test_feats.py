"""A feat comes by the calendar, keeps while it waits, and is the line's and not the digger's."""

import json

import pytest

from game import routine
from game.content import load_content
from game.idle import offers
from game.idle.moves import Verb
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.loading import load_run
from game.lifecycle.manager import GameManager
from game.refusals import Reason
from game.state.codec import SAVE
from game.state.notes import NoteKind
from game.state.run import Cause
from game.state.siege import Layer
from game.systems.digger import feats, looks, skills
from game.systems.siege import maw, walls
from game.units import DAY, HOUR, HP
from tests.support import games
from tests.support.games import act, at_peace, away, clone, deal, refusal, retune

CONTENT = load_content()


def on_day(day, calling="hunter"):
    """Feats come on days 20, 28 and so on, and two can be held."""
    rules = {"first_day": 20, "every_days": 8, "max_saved": 2, "urged_seconds": 4 * DAY}
    game = retune(at_peace(calling=calling), rules={"feats": rules})
    game.run.days_survived = day
    games.set_stores(game, 9_000, 9_000)
    games.stock(game, wood=500)
    return game


def besieged(day, calling, days_of_wall=5):
    """At a steady 1,000 HP a day, on brick that it has learned to eat twice as fast."""
    game = retune(on_day(day, calling), rules={"maw": {"learning": 0}})
    front = game.save.maw.fronts[0]
    game.save.maw.bite, game.save.maw.familiarity, front.walk_seconds = 1_000, {"brick": 1_000}, 0
    front.layers, front.gate_hp = [Layer("brick", days_of_wall * 2_000 * HP, 100 * HP)], 1
    GameManager(game).renew_forecast()
    return game


@pytest.mark.parametrize(("day", "held"), [(0, 0), (19, 0), (20, 1), (27, 1), (28, 2), (99, 2)])
def test_one_comes_every_eight_days_and_two_can_be_held(day, held):
    assert feats.stored_uses(on_day(day)) == held


def test_one_that_is_not_ready_says_when_it_will_be():
    refused = refusal(on_day(17), feats.perform)

    assert (refused.reason, refused.need) == (Reason.FEAT_NOT_READY, 3 * DAY)


def test_a_line_with_no_calling_has_none():
    game = on_day(30, "none")

    assert (feats.stored_uses(game), refusal(game, feats.perform).reason) == (0, Reason.CLASSLESS)


def test_waiting_a_fortnight_to_use_one_costs_none_of_those_to_come():
    prompt, tardy = on_day(20), on_day(35)
    for game in (prompt, tardy):
        act(game, feats.perform)
        game.run.days_survived = 36

    assert feats.stored_uses(prompt) == feats.stored_uses(tardy) == 2


def test_those_that_came_to_full_hands_are_gone():
    game = on_day(99)

    act(game, feats.perform)

    assert feats.stored_uses(game) == 1


@pytest.mark.parametrize("calling", CONTENT.callings)
def test_it_lasts_as_long_at_whatever_hour_it_is_used(calling):
    def wall_left(hour):
        game = besieged(20, calling, days_of_wall=30)
        game.save.maw.familiarity.clear()
        away(game, hour * HOUR + 1)
        act(game, feats.perform)
        conditions = game.save.conditions
        away(game, 8 * DAY - hour * HOUR)
        return conditions, maw.seconds_to_breach(game, game.save.maw.fronts[0], 999 * DAY)

    (early, lasts), (late, lasts_too) = wall_left(0), wall_left(5)

    assert early == late
    assert abs(lasts - lasts_too) <= 1


@pytest.mark.parametrize("calling", CONTENT.callings)
def test_the_second_waits_until_the_first_has_run_its_course(calling):
    game = on_day(28, calling)
    act(game, feats.perform)
    wait = refusal(game, feats.perform).need

    away(game, wait - 1)
    assert not feats.is_ready(game)
    away(game, 1)
    assert feats.is_ready(game)
    assert wait < 8 * DAY


def test_one_that_cannot_be_paid_for_is_kept():
    game = on_day(20, "miner")
    games.stock(game, wood=0)

    assert refusal(game, feats.perform).reason is Reason.SHORT
    assert feats.stored_uses(game) == 1


def test_neither_an_heir_nor_a_new_calling_brings_another():
    game = on_day(20)
    act(game, feats.perform)

    act(games.fall(game, Cause.STARVATION_AWAY), continue_as_relative, "mason")

    assert (feats.of_digger(game), feats.stored_uses(game)) == ("false_face", 0)


def test_a_perk_replaces_what_follows_the_feat_and_leaves_with_the_calling():
    game = retune(on_day(20), perks={"hemlock": {"then": [deal(gives={"gold": 7})]}})
    act(game, skills.earn, "hunting", 10**6)
    act(game, skills.choose_perk, "hemlock")

    act(game, feats.perform)
    assert (game.save.inventory["gold"], game.save.conditions) == (7, [])

    act(games.fall(game, Cause.STARVATION_AWAY), continue_as_relative, "miner")
    assert game.save.training.perks == []


@pytest.mark.parametrize("calling", ["miner", "mason", "hunter", "steward"])
def test_a_warning_offers_brace_which_uses_the_feat(calling):
    game = besieged(20, calling, days_of_wall=1)
    games.stock(game, wood=20)
    retune(game, materials={"wood": {"wall_hp": 0}})
    before, offer = game.save.forecast.death_at, offers.rescues(game)[-1]

    steps = GameManager(game).act(routine.brace)

    assert offer.routine is routine.BRACE
    assert Verb.FEAT in [step.verb for step in steps]
    assert game.save.forecast.death_at - before > HOUR


def test_the_callings_own_skill_learns_faster_and_finer_blocks_teach_more():
    def learned(calling, material):
        game = retune(
            at_peace(calling=calling),
            rules={"skills": {"home_factor": 2, "block_xp": 4}},
            materials={"stone": {"value": 100}, "steel": {"value": 2_000}},
        )
        games.stock(game, **{material: 10})
        before = game.run.skills.get("masonry", 0)
        act(game, walls.raise_wall, material)
        return game.run.skills["masonry"] - before

    assert [learned("miner", "stone"), learned("miner", "steel")] == [4, 80]
    assert learned("mason", "steel") == 160


def test_a_helm_counts_from_the_dawn_after_it_is_put_on_to_the_dawn_after_it_comes_off():
    game = retune(
        at_peace(), looks={"bronze_helm": {"unlocked_by": None, "effects": {"wall_hp": 30}}}
    )

    act(game, looks.wear, "bronze helm")
    assert games.reloaded(clone(game)).mods.wall_hp == 1_000
    away(game, DAY)
    act(game, looks.take_off, CONTENT.looks["bronze_helm"].slot)
    assert games.reloaded(clone(game)).mods.wall_hp == 1_030
    away(game, DAY)
    assert game.mods.wall_hp == 1_000


def test_a_run_of_the_first_release_gets_its_perk_choices_back():
    game = at_peace()
    act(game, skills.earn, "digging", game.rules.skills.node_xp[1])
    stored = json.loads(SAVE.dump(game.save)) | {"version": 1}
    stored["training"] = {"nodes": {"digging": 2}, "perks": ["light_touch"]}

    save, broken = load_run(json.dumps(stored).encode(), game.content, games.seeds)
    game.replace_save(save)

    assert (broken, save.training.perks_returned) == ([], True)
    act(game, skills.choose_perk, skills.open_perks(game)[0])
    assert not save.training.perks_returned


@pytest.mark.parametrize(
    ("perks", "is_told"),
    [(["snares"], False), (["quarry", "snares"], True)],
)
def test_a_stored_run_chooses_again_only_the_perks_that_changed_and_is_told(perks, is_told):
    game = at_peace()
    stored = json.loads(SAVE.dump(game.save)) | {"version": 7}
    stored["training"] = {"nodes": {"digging": 4, "hunting": 4}, "perks": perks}

    save, broken = load_run(json.dumps(stored).encode(), game.content, games.seeds)
    game.replace_save(save)

    assert (broken, save.training.perks) == ([], ["snares"])
    assert (NoteKind.PERKS_RETURNED in [note.kind for note in save.notes]) == is_told
    while pair := skills.next_perk_choice(game):
        assert save.training.perks_returned == is_told
        act(game, skills.choose_perk, pair[0])
    assert not save.training.perks_returned
