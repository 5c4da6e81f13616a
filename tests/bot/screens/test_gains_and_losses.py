"""What a screen says was gained, spent and lost is the change in the run."""

from collections import Counter
from random import Random

from bot.screens.home.ledger import ledger
from bot.screens.kit import frame, icons, results
from bot.turns.turn import Turn
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.siege import Layer
from game.systems.digger import gathering
from game.systems.siege import walls
from game.systems.stores import goods, survival
from game.systems.stores.accounting import GATE, WALL, totals_of
from game.units import DAY, FOOD, HOUR, HP, RATION, SOULS, WATER
from tests.support import games
from tests.support.edge_saves import about_to_change, early, examples
from tests.support.random_actions import random_absence, random_action
from tests.support.screen_amounts import (
    change_in_ledger,
    change_in_result,
    displayed_holdings,
    mismatches,
)


def turn_of(game):
    return Turn(1, game, None, game.save.forecast, 0, 0)


def windfall(game):
    """Few scenes bring souls at once, and chance may meet none of them."""
    game.require_active()
    goods.give(game, {SOULS: 30, FOOD: 5_000})


def test_the_line_under_any_action_adds_up_to_the_change():
    seen = Counter()
    for seed in examples(18):
        game, chance = (early, games.late, about_to_change)[seed % 3](seed), Random(seed)
        manager = GameManager(game)
        for number in range(120):
            if chance.random() < 0.15:
                manager.catch_up(random_absence(chance))
            before, run, seconds = (
                displayed_holdings(game),
                game.run.run_uuid,
                game.save.clock.seconds,
            )
            try:
                manager.apply(random_action(game, chance) if number else windfall)
            except Refusal:
                continue
            # A new run has no past, and the days of a trip are told as returns.
            if (run, seconds) == (game.run.run_uuid, game.save.clock.seconds):
                told = change_in_result(game.content, frame.result_text(turn_of(game), "Done."))
                assert not mismatches(game.content, told, before, displayed_holdings(game)), (
                    seed,
                    number,
                )
                seen.update((good, amount > 0) for good, amount in told.items())

    assert seen.keys() >= {(good, up) for good in (WALL, FOOD, SOULS, "stone") for up in (0, 1)}


def test_the_ledger_adds_up_to_the_change():
    seen = Counter()
    for seed in examples(60):
        game, chance = about_to_change(seed), Random(seed)
        manager = GameManager(game)
        manager.take_summary()
        before = displayed_holdings(game)
        manager.catch_up(HOUR + random_absence(chance))
        after = displayed_holdings(game)

        told = change_in_ledger(game.content, ledger(turn_of(game)).embeds[0].description)
        assert not mismatches(game.content, told, before, after), seed
        seen.update(told.keys())

    assert seen.keys() >= {WALL, GATE, FOOD, WATER, SOULS, "stone"}


def test_water_that_did_not_fit_is_told_apart_from_what_was_kept():
    game = games.at_peace()
    games.set_stores(game, water=survival.store_capacity(game, WATER) // RATION - 20)
    haul = games.act(game, gathering.gather, "water")

    assert results.describe_gather(turn_of(game), haul).splitlines()[:2] == [
        "**Gathered 20 water in 1 shift.**",
        icons.beside(WATER, f"+20 water · {haul.amount - 20} water wasted for want of room"),
    ]


def test_damage_to_the_gate_is_not_counted_as_wall():
    game = games.at_peace()
    (front,), game.save.maw.bite = game.save.maw.fronts, 100
    front.walk_seconds, front.layers = 0, [Layer("stone", 30 * HP, 30 * HP)]

    assert totals_of(games.away(game, DAY // 2)).lost == {WALL: 30, GATE: 20}


def test_blocks_that_harder_ones_push_out_are_told_as_lost():
    game = games.at_peace()
    games.stock(game, dirt=walls.capacity(game), steel=2)
    games.act(game, walls.raise_wall, "dirt")

    games.act(game, walls.raise_wall, "steel")

    assert totals_of(game.tally).lost == {WALL: 2 * game.content.materials["dirt"].wall_hp}
