"""The materials in stock. Each gain and cost is counted here, so that summaries add up."""

from game.core import Game
from game.units import GOLD, Goods, add_into


def gain(game: Game, material: str, amount: int, tally: Goods | None = None) -> None:
    """Add newly earned material, and count it in `tally` (by default, resources gained)."""
    if not amount:
        return
    inventory, run = game.save.inventory, game.run
    tally = game.tally.resources_gained if tally is None else tally
    tally[material] = tally.get(material, 0) + amount
    stock = inventory[material] = inventory.get(material, 0) + amount
    if stock > run.peaks.get(material, 0):
        run.peaks[material] = stock
    if material == GOLD:
        run.gold_collected += amount


def put_back(game: Game, goods: Goods) -> None:
    """Add refunded or recovered goods. Unlike `gain`, this never counts as gold collected."""
    inventory, peaks = game.save.inventory, game.run.peaks
    add_into(inventory, goods)
    add_into(game.tally.resources_gained, goods)
    for material in goods:
        peaks[material] = max(peaks.get(material, 0), inventory[material])


def spend(game: Game, cost: Goods, count: int = 1) -> None:
    """Remove `count` times `cost`. The caller must have checked that it is in stock."""
    inventory, spent = game.save.inventory, game.tally.resources_spent
    for material, each in cost.items():
        if amount := each * count:
            spent[material] = spent.get(material, 0) + amount
            inventory[material] -= amount
            if not inventory[material]:
                del inventory[material]


def times_affordable(game: Game, cost: Goods, max_times: int) -> int:
    inventory = game.save.inventory
    for material, each in cost.items():
        if (enough_for := inventory.get(material, 0) // each) < max_times:
            max_times = enough_for
    return max_times
