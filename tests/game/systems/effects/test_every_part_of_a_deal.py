"""What must hold for each field of `Deal`. A new field fails here until it has an example."""

import inspect
from dataclasses import fields

import pytest

from balance.strategies import relics, tales
from game.content import load_content, table_index
from game.content.effects import Deal
from game.state.codec import SAVE
from game.systems.effects import deals
from game.systems.mine import digging
from game.systems.siege import walls
from game.units import DAY, HP, WHOLE
from tests.support.games import act, at_peace, deal, retune, stock

# What a deal brings. A stronger deal brings more.
BENEFITS = {
    "gives": {"coal": 10},
    "wall": {"glass": 500},
    "rests": 2,
    "digs_seconds": 5_000,
    "drives_off_seconds": DAY,
    "forgets": 500,
    "bite_setback": 500,
    "begins": "settling",
}
# Prices, and what has no size. Strength leaves these alone.
UNSCALED = {"costs": {"stone": 2}, "shifts": 1, "takes": {"stone": 2}}
# These only qualify another field.
QUALIFIERS = {"times", "days", "after_days"}


def save_after(strength, **row):
    """Make the deal in a game where each part has something to change."""
    game = retune(at_peace(), rules={"maw": {"daily_bite": 90}})
    stock(game, stone=100, dirt=10)
    act(game, walls.raise_wall, "stone", 10)
    act(game, walls.raise_wall, "dirt", 10)
    act(game, digging.plan)
    maw = game.save.maw
    maw.bite, maw.familiarity = 1_000, {"stone": 800}
    maw.fronts[0].walk_seconds, maw.fronts[0].gate_hp = 0, maw.fronts[0].gate_hp // 2
    game.save.hands.shift_seconds = game.rules.shifts.regain_seconds
    deals.make(game, deals.terms(game, deal(**row), strength), "test")

    assert maw.fronts[0].gate_hp <= game.rules.walls.gate_hp * HP
    return game.save


def test_every_field_has_an_example():
    assert {field.name for field in fields(Deal)} == {*BENEFITS, *UNSCALED, *QUALIFIERS}


@pytest.mark.parametrize("name", BENEFITS)
def test_a_benefit_changes_the_game_in_proportion_to_its_strength(name):
    row = {name: BENEFITS[name]}
    half = save_after(WHOLE // 2, **row)

    assert half != save_after(WHOLE), "It is not applied, or save_after gives it nothing to change."
    assert half != save_after(WHOLE, **row), "It is not scaled by the strength."


@pytest.mark.parametrize("name", BENEFITS)
def test_a_very_strong_benefit_leaves_a_save_that_loads(name):
    save = save_after(20 * WHOLE, **{name: BENEFITS[name]})

    assert SAVE.read(SAVE.dump(save)) == save


@pytest.mark.parametrize("name", UNSCALED)
def test_a_price_is_the_same_at_any_strength(name):
    row = {name: UNSCALED[name]}

    assert save_after(WHOLE) != save_after(WHOLE // 2, **row) == save_after(WHOLE, **row)


def test_no_table_repeats_a_price_for_a_benefit_that_comes_only_once():
    """`times` repeats goods and wall, and nothing else."""
    for where, found in table_index.find_all(load_content(), Deal):
        if found.times.per_soul or found.times.flat > 1:
            assert not [n for n in BENEFITS.keys() - {"gives", "wall"} if getattr(found, n)], where


@pytest.mark.parametrize("strategy", [tales, relics])
def test_the_scripted_players_put_a_value_on_each_benefit_that_they_are_offered(strategy):
    table = strategy.__name__.rpartition(".")[2]
    everywhere = table_index.find_all(load_content(), Deal)
    offered = [found for where, found in everywhere if where.startswith(table)]
    used = {name for name in BENEFITS for found in offered if getattr(found, name)}

    assert used
    assert {name for name in used if f".{name}" not in inspect.getsource(strategy)} == set()
