from collections import Counter

import pytest

from game.content import load_content
from game.content.progression import Slot
from game.lifecycle.new_run import reset_for_new_run
from game.refusals import Reason
from game.systems.digger import gathering, looks, skills
from game.systems.mine import digging
from game.systems.people import tales
from game.systems.siege import walls
from game.systems.works import building, crafts
from tests.support.games import act, at_peace, refusal, retune, seeds, stock

CONTENT = load_content()


def answer(game):
    game.save.council.request = "leaking_roof"
    tales.answer(game, "leaking_roof.mend")


@pytest.mark.parametrize(
    ("skill", "deed"),
    [
        ("digging", digging.dig),
        ("masonry", walls.raise_wall),
        ("hunting", gathering.gather),
        ("engineering", lambda game: building.build(game, "well")),
        ("stewardship", answer),
    ],
)
def test_xp_comes_from_doing_the_thing(game, skill, deed):
    stock(game, **dict.fromkeys(CONTENT.materials, 500))

    act(game, deed)

    assert list(game.run.skills) == [skill]


@pytest.mark.parametrize("calling", [*CONTENT.callings, "none"])
def test_only_the_callings_home_skill_passes_node_five(calling):
    game = at_peace(calling=calling)
    for skill in CONTENT.skills:
        act(game, skills.earn, skill, 10**9)

    home = {CONTENT.callings[calling].skill: 7} if game.run.calling else {}
    assert game.save.training.nodes == dict.fromkeys(CONTENT.skills, 5) | home


@pytest.mark.parametrize("calling", CONTENT.callings)
def test_a_calling_starts_at_node_one_of_its_home_skill_which_is_worth_four_percent(calling):
    game, skill = at_peace(calling=calling), CONTENT.callings[calling].skill

    assert game.save.training.nodes == {skill: 1}
    assert {getattr(game.mods, stat) for stat in CONTENT.skills[skill].per_node.stats} == {1_040}


def test_nodes_two_four_and_six_each_offer_a_choice_of_two_perks():
    offered = Counter((perk.skill, perk.node) for perk in CONTENT.perks.values())

    assert offered == {(skill, node): 2 for skill in CONTENT.skills for node in (2, 4, 6)}


def test_a_perk_needs_its_node_and_shuts_out_its_rival(game):
    assert refusal(game, skills.choose_perk, "glint").reason is Reason.LOCKED
    act(game, skills.earn, "digging", game.rules.skills.node_xp[1])
    one, other = skills.open_perks(game)

    act(game, skills.choose_perk, one)

    assert refusal(game, skills.choose_perk, other).reason is Reason.PERK_TAKEN
    assert skills.open_perks(game) == []


def test_a_locked_recipe_names_what_unlocks_it(game):
    refused = refusal(game, crafts.craft, "steel")

    assert refused.requirement is game.content.recipes["steel"].needs[0]


def test_a_look_is_unlocked_by_a_deed_at_once_and_kept_across_runs(game):
    retune(game, looks={"cloth_cap": {"unlocked_by": {"of": "blocks_mined", "at_least": 100}}})
    game.run.blocks_mined = 99
    assert refusal(game, looks.wear, "cloth cap").have == 99
    assert looks.nearest_unlock(game) == ("cloth_cap", 99)

    game.run.blocks_mined = 100
    assert looks.is_unlocked(game, "cloth_cap")
    act(game, reset_for_new_run, seeds(2))
    act(game, looks.wear, "cloth cap")

    assert game.run.cosmetics_loadout["headwear"] == "cloth_cap"


def test_days_under_a_challenge_unlock_its_look_and_other_days_do_not():
    plain, dared = at_peace(), at_peace(challenges=["black_rot"])
    for game in (plain, dared):
        game.run.days_survived = CONTENT.looks["plague_mask"].unlocked_by.at_least
        act(game, reset_for_new_run, seeds(2))

    assert [looks.is_unlocked(game, "plague_mask") for game in (plain, dared)] == [False, True]


def test_the_signature_cannot_be_put_on_or_taken_off():
    game = at_peace(calling="miner")

    assert refusal(game, looks.wear, "mason_apron").reason is Reason.SIGNATURE_SLOT
    assert refusal(game, looks.take_off, Slot.CLASS).reason is Reason.SIGNATURE_SLOT
