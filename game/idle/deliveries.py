"""What a craft order will deliver. Effects begin and end at dawn, so it may take a look ahead."""

from game.core import Game
from game.idle import forecast
from game.idle.simulator import OfflineSimulator
from game.systems.works import crafts
from game.units import DAY, ceil_div


def of_order(game: Game, key: str) -> int:
    """From all the batches that are under way."""
    return of_last(game, key, game.save.crafts_underway[key].batches)


def of_new_order(game: Game, key: str, amount: int) -> int:
    """From the batches that `crafts.craft` would add for that amount."""
    batches = ceil_div(amount, game.content.recipes[key].amount)
    ahead = forecast.copy_of(game)
    crafts.add_batches(ahead, key, batches)
    return of_last(ahead, key, batches)


def of_last(game: Game, key: str, batches: int) -> int:
    """From the last batches of an order, if the player does nothing more.

    Those that a death would interrupt are counted under the effects that the digger leaves.
    """
    order, delivered = game.save.crafts_underway[key], 0
    left, seconds = order.batches, crafts.seconds_left(order)
    if key in game.content.materials and game.save.clock.day_seconds + seconds > DAY:
        game = forecast.copy_of(game)
        simulator, own = OfflineSimulator(game), min(seconds, batches * order.batch_seconds)
        simulator.simulate(seconds - own)
        delivered = simulator.simulate(own).crafted.get(key, 0)
        left = game.save.crafts_underway[key].batches if key in game.save.crafts_underway else 0
    earlier = max(0, left - batches)
    return delivered + crafts.yield_of(game, key, left) - crafts.yield_of(game, key, earlier)
