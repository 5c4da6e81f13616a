"""Gravestones: a share of the goods is buried with a dead digger, and an heir can recover part."""

from game.core import Game
from game.grid import SHAFT_X
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.state.run import Gravestone
from game.systems.digger import hand_work
from game.systems.stores import inventory
from game.systems.works import building, crafts
from game.units import WHOLE, Goods, add_into, ceil_div, multiply_goods, scaled


def grave_slot_x(game: Game, generation: int) -> int:
    """Return a grave's tile column. Graves run west from the mine shaft, and wrap at the edge."""
    return SHAFT_X - 1 - generation * game.rules.line.grave_spacing % SHAFT_X


def bury(game: Game, x: int, extra: Goods) -> Goods:
    """Bury a share of all materials, plus `extra`, at column `x`. Return the materials lost."""
    share = game.rules.line.grave_share
    lost = {key: n for key, owned in _all_materials(game).items() if (n := scaled(owned, share))}
    for material in sorted(lost):
        _reclaim(game, material, lost[material])
    inventory.spend(game, lost)
    buried = dict(lost)
    add_into(buried, extra)
    if buried:
        game.save.gravestones.append(Gravestone(game.run.generation, x, buried))
    return lost


def _all_materials(game: Game) -> Goods:
    """Return the inventory plus what is in craft orders and fuel tanks, which are buried too."""
    owned = dict(game.save.inventory)
    for key, order in game.save.crafts_underway.items():
        add_into(owned, multiply_goods(game.content.recipes[key].cost, order.batches))
    for key, loads in building.unused_loads(game).items():
        add_into(owned, multiply_goods(game.content.buildings[key].load, loads))
    return owned


def _reclaim(game: Game, material: str, amount: int) -> None:
    """Empty machines' tanks, then cancel craft batches, until the inventory has `amount`."""

    def count_needed(contents: Goods, available: int) -> int:
        short, each = amount - game.save.inventory.get(material, 0), contents.get(material)
        return min(available, ceil_div(short, each)) if each and short > 0 else 0

    for key, loads in building.unused_loads(game).items():
        if count := count_needed(game.content.buildings[key].load, loads):
            building.unload(game, key, count)
    for key, order in list(game.save.crafts_underway.items()):
        if count := count_needed(game.content.recipes[key].cost, order.batches):
            crafts.cancel_batches(game, key, count)


def recoverable(game: Game, stone: Gravestone) -> Goods:
    share = game.rules.line.recovered_share
    return {key: ceil_div(amount * share, WHOLE) for key, amount in stone.goods.items()}


def recover(game: Game) -> Goods:
    """Spend a shift (a unit of energy) to empty the newest gravestone. Return what is recovered."""
    game.require_active()
    if not game.save.gravestones:
        raise Refusal(Reason.NO_GRAVESTONE)
    hand_work.require_shifts(game)
    stone = game.save.gravestones.pop()
    found = recoverable(game, stone)
    inventory.put_back(game, found)
    game.emit(EventKind.GRAVE_RECOVERED, amount=stone.gen)
    hand_work.spend_shift(game)
    return found
