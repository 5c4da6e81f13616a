"""Makes up to a loaded save for what retired.toml has removed, and notes it for the player.

This runs before `id_repair.py`, which would drop a removed building or order with nothing in
return, and which converts a removed material everywhere but in the stores.
"""

from game.content import Content
from game.content.retired import Retired
from game.state.notes import Note, NoteKind
from game.state.save import Save
from game.state.village import Machine
from game.units import IDLE_SECOND, WHOLE, Goods, add_into, ceil_div, multiply_goods


def pay_back(save: Save, content: Content) -> None:
    buildings, recipes, materials = (
        content.retired.get(table, {}) for table in ("buildings", "recipes", "materials")
    )
    for key, old in buildings.items():
        if old.cost and (machine := save.machines.pop(key, None)):
            refund = _price_and_fuel(old, machine)
            _store(save, refund)
            save.notes.append(Note(NoteKind.PAID_BACK, key, refund))
    for key, old in recipes.items():
        makes_material = key in content.materials or key in materials
        if makes_material and not old.becomes and (order := save.crafts_underway.pop(key, None)):
            add_into(save.inventory, {key: order.batches * old.amount})
    for key, old in materials.items():
        if old.name and old.becomes and (held := sum(one.get(key, 0) for one in _holdings(save))):
            _store(save, {old.becomes: save.inventory.pop(key, 0)})
            save.notes.append(Note(NoteKind.EXCHANGED, key, {old.becomes: held}))


def _price_and_fuel(old: Retired, machine: Machine) -> Goods:
    """Return the list price of every one built, and the loads in the tank, a part load as whole."""
    shares = [WHOLE + old.cost_increase * built for built in range(machine.count)]
    refund = {
        good: sum(ceil_div(amount * share, WHOLE) for share in shares)
        for good, amount in old.cost.items()
    }
    if old.load_seconds and machine.charge:
        loads = ceil_div(machine.charge, old.load_seconds * IDLE_SECOND)
        add_into(refund, multiply_goods(old.load, loads))
    return refund


def _holdings(save: Save) -> list[Goods]:
    """Return the stores, the goods in each gravestone, and any expedition's loot."""
    loot = [save.hollow.expedition.loot] if save.hollow.expedition else []
    return [save.inventory, *(stone.goods for stone in save.gravestones), *loot]


def _store(save: Save, goods: Goods) -> None:
    peaks = save.run.peaks
    for good, amount in goods.items():
        if amount:
            stock = save.inventory[good] = save.inventory.get(good, 0) + amount
            peaks[good] = max(peaks.get(good, 0), stock)
