"""Prices and rewards keep their weight as a run grows."""

from game.content import load_content
from game.systems import scale
from game.systems.siege import maw
from tests.support.games import started, tuned

CONTENT = load_content()


def test_a_lot_compounds_by_the_day_and_becomes_the_good_of_its_age():
    content = tuned(
        rules={"scale": {"first_lot": 1_000, "daily_growth": 1_000, "last_day": 4}},
        materials={"stone": {"value": 100}, "brick": {"value": 200}},
        wares={"blocks": {"goods": {"stone": 0, "brick": 2}}},
    )

    halves = [scale.lots_to_goods(content, day, {"blocks": 500}) for day in (0, 1, 2, 4, 10**9)]

    assert halves == [{"stone": 5}, {"stone": 10}, {"brick": 10}, {"brick": 40}, {"brick": 40}]


def test_a_lot_of_food_stays_within_what_a_village_can_store():
    content = tuned(wares={"food": {"max_per_lot": 400}})

    assert scale.lots_to_goods(content, 150, {"food": 500}) == {"food": 200}


def test_a_lot_of_blocks_is_worth_between_half_a_day_and_four_of_the_bite():
    """The target is day 150. A line gets that far by answering its omens for time."""
    game, omens = started(), CONTENT.rules.omens
    for day in range(1, 151):
        game.run.days_survived = day
        maw.at_dawn(game)
        if day > omens.first_day and (day - omens.first_day) % omens.every_days == omens.days:
            maw.reduce_bite(game, omens.time_reward)
        [(block, count)] = scale.lots_to_goods(CONTENT, day, {"blocks": 1_000}).items()
        days_held = count * CONTENT.materials[block].wall_hp / game.save.maw.bite

        assert day < 12 or 0.5 < days_held < 4, day
