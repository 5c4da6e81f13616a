"""What a screen says was gained, spent and lost is the change in the run."""

from collections import Counter
from random import Random

from bot.screens.home.ledger import ledger
from bot.screens.kit import frame, icons, results
from bot.turns.turn import Turn
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.sections import Layer
from game.systems.digger import gathering
from game.systems.siege import walls
from game.systems.stores import goods, survival
from game.systems.stores.account import GATE, WALL, account_of
from game.units import DAY, FOOD, HOUR, HP, RATION, SOULS, WATER
from tests.support import games
from tests.support.brinks import early, examples, on_the_brink
from tests.support.reading import held, told_in_ledger, told_of_action, untrue
from tests.support.whims import absence, whim


def turn_of(game):
    return Turn(1, game, None, game.save.forecast, 0, 0)


def windfall(game):
    """Few scenes bring souls at once, and chance may meet none of them."""
    game.require_active()
    goods.give(game, {SOULS: 30, FOOD: 5_000})


def test_the_line_under_any_action_adds_up_to_the_change():
    seen = Counter()
    for seed in examples(18):
        game, chance = (early, games.late, on_the_brink)[seed % 3](seed), Random(seed)
        manager = GameManager(game)
        for number in range(120):
            if chance.random() < 0.15:
                manager.catch_up(absence(chance))
            before, run, seconds = held(game), game.run.run_uuid, game.save.clock.seconds
            try:
                manager.apply(whim(game, chance) if number else windfall)
            except Refusal:
                continue
            # A new run has no past, and the days of a trip are told as returns.
            if (run, seconds) == (game.run.run_uuid, game.save.clock.seconds):
                told = told_of_action(game.content, frame.outcome(turn_of(game), "Done."))
                assert not untrue(game.content, told, before, held(game)), (seed, number)
                seen.update((good, amount > 0) for good, amount in told.items())

    assert seen.keys() >= {(good, up) for good in (WALL, FOOD, SOULS, "stone") for up in (0, 1)}


def test_the_ledger_adds_up_to_the_change():
    seen = Counter()
    for seed in examples(60):
        game, chance = on_the_brink(seed), Random(seed)
        manager = GameManager(game)
        manager.take_summary()
        before = held(game)
        manager.catch_up(HOUR + absence(chance))
        after = held(game)

        told = told_in_ledger(game.content, ledger(turn_of(game)).embeds[0].description)
        assert not untrue(game.content, told, before, after), seed
        seen.update(told.keys())

    assert seen.keys() >= {WALL, GATE, FOOD, WATER, SOULS, "stone"}


def test_water_that_did_not_fit_is_told_apart_from_what_was_kept():
    game = games.at_peace()
    games.set_stores(game, water=survival.store_room(game, WATER) // RATION - 20)
    haul = games.act(game, gathering.gather, "water")

    assert results.gathered(turn_of(game), haul).splitlines()[:2] == [
        "**Gathered 20 water in 1 shift.**",
        icons.beside(WATER, f"+20 water · {haul.amount - 20} water wasted for want of room"),
    ]


def test_damage_to_the_gate_is_not_counted_as_wall():
    game = games.at_peace()
    (front,), game.save.maw.bite = game.save.maw.fronts, 100
    front.walk_seconds, front.layers = 0, [Layer("stone", 30 * HP, 30 * HP)]

    assert account_of(games.away(game, DAY // 2)).lost == {WALL: 30, GATE: 20}


def test_blocks_that_harder_ones_push_out_are_told_as_lost():
    game = games.at_peace()
    games.stock(game, dirt=walls.capacity(game), steel=2)
    games.act(game, walls.raise_wall, "dirt")

    games.act(game, walls.raise_wall, "steel")

    assert account_of(game.tally).lost == {WALL: 2 * game.content.materials["dirt"].wall_hp}
