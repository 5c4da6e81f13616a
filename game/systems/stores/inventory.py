"""Materials in store. Every unit passes through here, so the summary always adds up."""

from game.core import Game
from game.units import GOLD, Goods, add_into


def gain(game: Game, material: str, amount: int, tally: Goods | None = None) -> None:
    """Store something newly won, and count it under `tally`: by default, resources gained."""
    if not amount:
        return
    inventory, run = game.save.inventory, game.run
    tally = game.tally.resources_gained if tally is None else tally
    tally[material] = tally.get(material, 0) + amount
    held = inventory[material] = inventory.get(material, 0) + amount
    if held > run.peaks.get(material, 0):
        run.peaks[material] = held
    if material == GOLD:
        run.gold_collected += amount


def put_back(game: Game, goods: Goods) -> None:
    """Store what was won once already, and so does not count as earned again."""
    add_into(game.save.inventory, goods)
    add_into(game.tally.resources_gained, goods)
    for material in goods:
        game.run.peaks[material] = max(
            game.run.peaks.get(material, 0), game.save.inventory[material]
        )


def spend(game: Game, cost: Goods, count: int = 1) -> None:
    inventory, spent = game.save.inventory, game.tally.resources_spent
    for material, each in cost.items():
        if amount := each * count:
            spent[material] = spent.get(material, 0) + amount
            inventory[material] -= amount
            if not inventory[material]:
                del inventory[material]


def affordable(game: Game, cost: Goods, most: int) -> int:
    """How many times the cost could be paid, up to `most`."""
    inventory = game.save.inventory
    for material, each in cost.items():
        if (enough_for := inventory.get(material, 0) // each) < most:
            most = enough_for
    return most
