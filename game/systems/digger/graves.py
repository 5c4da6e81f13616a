"""What is buried with a digger, and what an heir can get back."""

from game.core import Game
from game.grid import SHAFT_X
from game.refusals import Reason, Refusal
from game.state.events import Happened
from game.state.run import Gravestone
from game.systems.digger import hands
from game.systems.stores import inventory
from game.systems.works import building, crafts
from game.units import WHOLE, Goods, add_into, ceil_div, scaled, times


def grave_slot_x(game: Game, generation: int) -> int:
    """The graveyard runs west from the shaft, and starts a new row when it meets the edge."""
    return SHAFT_X - 1 - generation * game.rules.line.grave_spacing % SHAFT_X


def bury(game: Game, x: int, extra: Goods) -> Goods:
    """Take a share of everything held into a gravestone, and say what was lost."""
    share = game.rules.line.grave_share
    lost = {key: n for key, held in _everything(game).items() if (n := scaled(held, share))}
    for material in sorted(lost):
        _gather_up(game, material, lost[material])
    inventory.spend(game, lost)
    buried = dict(lost)
    add_into(buried, extra)
    if buried:
        game.save.gravestones.append(Gravestone(game.run.generation, x, buried))
    return lost


def _everything(game: Game) -> Goods:
    held = dict(game.save.inventory)
    for key, order in game.save.crafts_underway.items():
        add_into(held, times(game.content.recipes[key].cost, order.batches))
    for key, loads in building.hoppers(game).items():
        add_into(held, times(game.content.buildings[key].load, loads))
    return held


def _gather_up(game: Game, material: str, amount: int) -> None:
    """Empty hoppers, then cancel batches, until the inventory can cover its share."""

    def wanted(holding: Goods, most: int) -> int:
        short, each = amount - game.save.inventory.get(material, 0), holding.get(material)
        return min(most, ceil_div(short, each)) if each and short > 0 else 0

    for key, loads in building.hoppers(game).items():
        if count := wanted(game.content.buildings[key].load, loads):
            building.unload(game, key, count)
    for key, order in list(game.save.crafts_underway.items()):
        if count := wanted(game.content.recipes[key].cost, order.batches):
            crafts.unmake(game, key, count)


def recoverable(game: Game, stone: Gravestone) -> Goods:
    share = game.rules.line.recovered_share
    return {key: ceil_div(amount * share, WHOLE) for key, amount in stone.goods.items()}


def recover(game: Game) -> Goods:
    """Spend a shift at the newest gravestone that still holds something."""
    game.require_active()
    if not game.save.gravestones:
        raise Refusal(Reason.NO_GRAVESTONE)
    hands.require_shift(game)
    stone = game.save.gravestones.pop()
    found = recoverable(game, stone)
    inventory.put_back(game, found)
    game.emit(Happened.GRAVE_RECOVERED, amount=stone.gen)
    hands.spend_shift(game)
    return found
