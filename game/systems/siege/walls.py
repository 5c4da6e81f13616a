"""Building the wall against the Maw (the monster). Each side that it attacks is a front.

The player builds by command. Standing orders have the villagers build at each dawn as well.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from game.core import Game
from game.lookup import resolve, slug
from game.refusals import Reason, Refusal, check_range
from game.state.siege import Front, Layer, OmenWork, Side
from game.systems.digger import skills
from game.systems.siege import maw
from game.systems.stores import goods, inventory
from game.units import DAY, HP, WHOLE, scaled

MAX_BLOCKS = 10_000  # The most that one command can build or reserve.
_SLABS_PER_LAYER = 10  # A slab is a large block of free wall, given by an effect.
_FAR_FUTURE_SECONDS = 1_000 * DAY


@dataclass(frozen=True, slots=True)
class WallResult:
    material: str
    side: Side
    blocks: int
    hp: int  # whole hit points added
    replaced: int  # weaker blocks that were pulled down to make space


def block_hp(game: Game, material: str) -> int:
    """Return the hit points of one new block, in sub-units (`HP` to one hit point)."""
    return game.content.materials[material].wall_hp * game.mods.wall_hp * (HP // WHOLE)


def capacity(game: Game) -> int:
    """Return how many blocks can be built on one front, which grows with the population."""
    rules = game.rules.walls
    blocks = rules.capacity + game.save.village.population * rules.capacity_per_soul // WHOLE
    return blocks * game.mods.wall_capacity // WHOLE


def blocks_in(layers: list[Layer]) -> int:
    return sum((layer.hp + layer.block_hp - 1) // layer.block_hp for layer in layers)


def blocks_that_fit(game: Game, front: Front, material: str) -> int:
    """Return the free capacity, plus the blocks weak enough for this material to replace."""
    weak = blocks_in(_replaceable(game, front, material))
    return max(0, capacity(game) - blocks_in(front.layers) + weak)


def weakest_front(game: Game) -> Front:
    fronts = game.save.maw.fronts
    if len(fronts) == 1:
        return fronts[0]
    return min(fronts, key=lambda front: maw.seconds_to_breach(game, front, _FAR_FUTURE_SECONDS))


def seconds_bought(game: Game, front: Front, material: str, blocks: int) -> int:
    """Estimate how long these blocks would delay the Maw, at its base bite."""
    hp = blocks * block_hp(game, material)
    return hp // (maw.eating_speed(game, material) * maw.base_bite(game, front))


def best_material(game: Game, front: Front) -> str | None:
    """Return the plain (not precious) material in stock that would delay the Maw longest."""
    in_stock = [key for key in game.rules.walls.plain_materials if key in game.save.inventory]

    def delay_seconds(key: str) -> int:
        blocks = min(game.save.inventory[key], blocks_that_fit(game, front, key))
        return seconds_bought(game, front, key, blocks)

    return max(in_stock, key=delay_seconds, default=None)


def raise_wall(
    game: Game, material: str | None = None, blocks: int | None = None, side: str | None = None
) -> WallResult:
    """Build wall: by default the best material, all in stock that fits, on the weakest front."""
    game.require_active()
    check_range("blocks", blocks, MAX_BLOCKS)
    front = _find_front(game, side) if side else weakest_front(game)
    key = _wall_material(game, material) if material else best_material(game, front)
    if key is None:
        raise Refusal(Reason.NO_WALL_MATERIAL)
    goods.require(game, {key: blocks or 1}, "wall")
    count = min(blocks or game.save.inventory[key], blocks_that_fit(game, front, key))
    if not count:
        raise Refusal(Reason.WALL_FULL, key, need=capacity(game))

    replaced = max(0, blocks_in(front.layers) + count - capacity(game))
    game.tally.wall_hp_razed += _pull_down(front, _replaceable(game, front, key), replaced)
    hp = _lay(game, front, key, count)
    return WallResult(key, front.side, count, hp, replaced)


def _find_front(game: Game, side: str) -> Front:
    for front in game.save.maw.fronts:
        if front.side == slug(side):
            return front
    raise Refusal(Reason.NO_SUCH_FRONT, side[:100])


def _wall_material(game: Game, name: str) -> str:
    key = resolve(name, game.content.materials)
    if not game.content.materials[key].wall_hp:
        raise Refusal(Reason.NOT_WALL_MATERIAL, key)
    return key


def _replaceable(game: Game, front: Front, material: str) -> list[Layer]:
    threshold_hp = scaled(block_hp(game, material), game.rules.walls.replaces_below)
    return [layer for layer in front.layers if layer.block_hp < threshold_hp]


def _pull_down(front: Front, weak: list[Layer], blocks: int) -> int:
    """Remove that many blocks from `weak`, weakest first, and return their HP in sub-units."""
    razed = 0
    for layer in sorted(weak, key=lambda layer: layer.block_hp):
        count = min(blocks, blocks_in([layer]))
        razed += min(layer.hp, count * layer.block_hp)
        layer.hp -= count * layer.block_hp
        blocks -= count
    front.layers = [layer for layer in front.layers if layer.hp > 0]
    return razed


def _lay(game: Game, front: Front, material: str, blocks: int) -> int:
    """Add blocks from the inventory to the inside of the wall, and return their whole HP."""
    hp_each, layers = block_hp(game, material), front.layers
    inventory.spend(game, {material: blocks})
    if layers and layers[-1].material == material and layers[-1].block_hp == hp_each:
        layers[-1].hp += blocks * hp_each
    else:
        layers.append(Layer(material, blocks * hp_each, hp_each))
    game.run.total_wall_hp += blocks * hp_each // HP
    xp = skills.material_xp(game, material, blocks * game.rules.skills.block_xp)
    skills.earn(game, "masonry", xp)
    game.record_omen_work(OmenWork.RAISED, material, blocks)
    game.tally.walls_raised += blocks
    game.tally.wall_hp_raised += blocks * hp_each
    return blocks * hp_each // HP


def lay_slabs(game: Game, material: str, hp: int) -> None:
    """Add `hp` hit points of free wall, shared among the fronts and ignoring their capacity."""
    fronts = game.save.maw.fronts
    bites = [maw.base_bite(game, front) for front in fronts]
    for front, bite in zip(fronts, bites, strict=True):
        if hp_each := hp * HP * bite // (sum(bites) * _SLABS_PER_LAYER):
            front.layers.append(Layer(material, hp_each * _SLABS_PER_LAYER, hp_each))
            game.run.total_wall_hp += hp_each * _SLABS_PER_LAYER // HP
            game.tally.walls_raised += _SLABS_PER_LAYER
            game.tally.wall_hp_raised += hp_each * _SLABS_PER_LAYER


def blocks_per_dawn(game: Game) -> int:
    share = game.rules.walls.labour_per_soul * game.mods.wall_labour
    return game.save.village.population * share // WHOLE**2


def hardest_first(game: Game, keys: Iterable[str]) -> list[str]:
    """Sort materials by how long the Maw now takes to eat a block, longest first."""
    table = game.content.materials
    return sorted(keys, key=lambda key: -table[key].wall_hp * WHOLE // maw.eating_speed(game, key))


def follow_standing_orders(game: Game) -> None:
    """Have the villagers build, hardest material first, leaving the reserve of each in stock."""
    orders, stock = game.save.standing_orders, game.save.inventory
    spare = [key for key in orders.materials if stock.get(key, 0) > orders.reserve]
    if not (orders.unlocked and spare):
        return
    front = weakest_front(game)
    blocks = min(blocks_per_dawn(game), capacity(game) - blocks_in(front.layers))
    for key in hardest_first(game, spare):
        if blocks <= 0:
            return
        count = min(blocks, stock[key] - orders.reserve)
        _lay(game, front, key, count)
        blocks -= count


def unlock_standing_orders(game: Game) -> None:
    game.save.standing_orders.unlocked = True


def set_standing_orders(
    game: Game, materials: list[str] | None = None, reserve: int | None = None
) -> None:
    """Change the materials, the reserve or both. An empty list stops the villagers building."""
    game.require_active()
    orders = game.save.standing_orders
    if not orders.unlocked:
        goal = next(key for key, goal in game.content.goals.items() if goal.standing_orders)
        raise Refusal(Reason.NO_ORDERS, goal)
    check_range("reserve", reserve or None, MAX_BLOCKS)
    if materials is not None:
        orders.materials = list(dict.fromkeys(_wall_material(game, name) for name in materials))
    if reserve is not None:
        orders.reserve = reserve
