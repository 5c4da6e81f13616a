"""Predicts a craft order's yield. An order that spans a dawn, when effects change, is simulated."""

from game.core import Game
from game.idle import forecast
from game.idle.simulator import OfflineSimulator
from game.systems.works import crafts
from game.units import DAY, ceil_div


def remaining_yield(game: Game, key: str) -> int:
    return last_batches_yield(game, key, game.save.crafts_underway[key].batches)


def new_order_yield(game: Game, key: str, amount: int) -> int:
    """Return the yield of the batches that `crafts.craft` would add for that amount."""
    batches = ceil_div(amount, game.content.recipes[key].amount)
    copy = forecast.copy_of(game)
    crafts.add_batches(copy, key, batches)
    return last_batches_yield(copy, key, batches)


def last_batches_yield(game: Game, key: str, batches: int) -> int:
    """Return the yield of an order's last `batches`, if the player does nothing more."""
    order, delivered = game.save.crafts_underway[key], 0
    left, seconds = order.batches, crafts.seconds_left(order)
    if key in game.content.materials and game.save.clock.day_seconds + seconds > DAY:
        game = forecast.copy_of(game)
        simulator = OfflineSimulator(game)
        last_seconds = min(seconds, batches * order.batch_seconds)
        simulator.simulate(seconds - last_seconds)
        delivered = simulator.simulate(last_seconds).crafted.get(key, 0)
        left = game.save.crafts_underway[key].batches if key in game.save.crafts_underway else 0
    # Batches that were not simulated, or that a death interrupts, count under the latest effects.
    earlier = max(0, left - batches)
    return delivered + crafts.yield_of(game, key, left) - crafts.yield_of(game, key, earlier)
