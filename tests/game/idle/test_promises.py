"""The fifth law: under every effect, what is promised arrives.

Expected amounts are worked out in exact fractions, from the tables and the effects' own figures.
"""

from fractions import Fraction
from math import floor
from random import Random

import pytest

from game.content import load_content, table_index
from game.content.effects import Effects
from game.content.modifiers import STATS
from game.idle import deliveries
from game.systems.digger import gathering, hand_work
from game.systems.mine import mining
from game.systems.works import crafts
from game.units import DAY, HP, WHOLE
from tests.support.edge_saves import examples
from tests.support.games import (
    act,
    at_peace,
    away,
    clone,
    late,
    place,
    reloaded,
    retune,
    stock,
    under,
)
from tests.support.random_effects import add_random_effects

CONTENT = load_content()
MATERIALS = [key for key in CONTENT.recipes if key in CONTENT.materials]


def factors(kind, count):
    """Every figure that a table gives that kind of factor, and then some awkward ones."""
    rows = [found.factors[kind].values() for _, found in table_index.find_all(CONTENT, Effects)]
    drawn = [Random(seed).randrange(1, 3 * WHOLE) for seed in examples(count)]
    return [*sorted({factor for row in rows for factor in row}), *drawn]


def test_an_order_delivers_what_it_said_whatever_begins_or_ends_meanwhile():
    changed = 0
    for seed in examples(40):
        chance, game = Random(seed), add_random_effects(late(seed % 2), seed)
        key = chance.choice(["brick", "glass", "iron"])
        under(game, chance.randrange(3), batches={key: chance.choice([750, 1_300, 2_000])})
        game.save.maw.bite //= 50
        game.save.crafts_underway.clear()
        stock(game, **dict.fromkeys(game.content.recipes[key].cost, 1_000))
        offered = deliveries.new_order_yield(game, key, amount := chance.randint(1, 40))

        order = act(game, crafts.craft, key, amount)
        said = deliveries.last_batches_yield(game, key, order.batches)
        changed += said != crafts.yield_of(game, key, order.batches)
        first = away(game, part := chance.randrange(order.seconds)).crafted.get(key, 0)
        still_to_come = deliveries.remaining_yield(game, key)
        rest = away(game, order.seconds - part).crafted.get(key, 0)

        assert key not in game.save.crafts_underway, f"seed {seed}"
        assert (offered, said, still_to_come) == (first + rest, first + rest, rest), f"seed {seed}"
    assert changed


def test_batches_ordered_one_by_one_lose_nothing_to_rounding():
    for seed, factor in enumerate(factors("batches", 5)):
        key = MATERIALS[seed % len(MATERIALS)]
        game = under(at_peace(), batches={key: factor})
        for batches in range(1, 8):
            crafts.add_batches(game, key, 1)
            away(game, crafts.batch_seconds(game, key))
            game = reloaded(game) if batches == 3 else game

            exact = batches * CONTENT.recipes[key].amount * Fraction(factor, WHOLE)
            assert game.save.inventory.get(key, 0) == floor(exact), (key, factor)


def test_each_shift_gathers_what_was_shown_and_none_loses_to_rounding():
    for factor in factors("forage", 5):
        game, exact = under(at_peace(), gathering=40, forage={"wood": factor}), Fraction()
        while hand_work.shifts_left(game):
            weather = hand_work.weather(game).gathering.get("wood", WHOLE)
            share = Fraction(game.mods.gathering * weather * factor, WHOLE**3)
            exact += CONTENT.forage["wood"].amount * share
            shown = gathering.shift_yield(game, "wood")

            assert act(game, gathering.gather, "wood").amount == shown, factor
            assert game.save.inventory.get("wood", 0) == floor(exact), factor


def test_digging_stays_within_one_of_its_mean_however_often_the_factor_changes():
    for seed in examples(3):
        base, exact, dug = at_peace(seed), Fraction(), 0
        games = [under(clone(base), yields={"gold": factor}) for factor in factors("yields", 5)]
        for game in Random(seed).choices(games, k=300):
            game.save = base.save
            dug += mining.roll_yield(game, "gold")
            exact += Fraction(
                CONTENT.materials["gold"].per_tile * game.mods.yields["gold"], WHOLE**2
            )

            assert abs(dug - exact) < 1, f"seed {seed}"


def test_a_machine_makes_its_share_of_every_load():
    sawmill = CONTENT.buildings["sawmill"]
    for factor in factors("output", 5):
        game = under(at_peace(), output={"sawmill": factor})
        place(game, "sawmill", loads=3)
        retune(game, buildings={"sawmill": {"load": {"gold": 1}}})  # So that nobody refills it.

        made = away(game, 4 * DAY).resources_gained.get("wood", 0)

        assert made == floor(3 * sawmill.makes["wood"] * Fraction(factor, WHOLE)), factor


def test_what_comes_at_each_dawn_adds_up_though_it_is_less_than_one():
    for seed in examples(6):
        per_soul, share, dawns = Random(seed).randrange(1, 60), Random(-seed).randrange(1, 40), 9
        daily = {"gives": {"dose": {"per_soul": per_soul}}, "wall": {"clay": share}}
        game = under(at_peace(), at_dawn=[daily])
        souls, bite = game.save.village.population, game.save.maw.bite

        summary = away(game, dawns * DAY)

        assert game.save.inventory.get("dose", 0) == dawns * souls * per_soul // WHOLE, seed
        assert summary.wall_hp_raised == dawns * bite * share // WHOLE * HP, seed


@pytest.mark.parametrize("stat", sorted(STATS))
def test_a_shift_comes_back_when_its_countdown_says_under_any_stat(stat):
    game = under(at_peace(), **{stat: 370})
    game.save.hands.shift_seconds = 0

    away(game, hand_work.seconds_until(game, 2) - 1)
    assert hand_work.shifts_left(game) == 1
    away(game, 1)
    assert hand_work.shifts_left(game) == 2
