"""Raising wall, by the player's hand and under standing orders."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.core import Game
from game.lookup import resolve, slug
from game.refusals import Reason, Refusal, check_range
from game.state.omens import Way
from game.state.sections import Front, Layer, Side
from game.systems.digger import skills
from game.systems.siege import maw
from game.systems.stores import goods, inventory
from game.units import DAY, HP, WHOLE, scaled

MOST_BLOCKS = 10_000
_SLABS = 10
_FAR = 1_000 * DAY


@dataclass(frozen=True, slots=True)
class Raised:
    material: str
    side: Side
    blocks: int
    hp: int
    replaced: int  # weaker blocks that were pulled down to make room


def block_hp(game: Game, material: str) -> int:
    """In sub-units."""
    return game.content.materials[material].wall_hp * game.mods.wall_hp * (HP // WHOLE)


def capacity(game: Game) -> int:
    """The blocks that can stand on one front: a larger village can man a longer wall."""
    rules = game.rules.walls
    blocks = rules.room + game.save.village.population * rules.room_per_soul // WHOLE
    return blocks * game.mods.wall_room // WHOLE


def blocks_in(layers: list[Layer]) -> int:
    return sum((layer.hp + layer.block_hp - 1) // layer.block_hp for layer in layers)


def room_for(game: Game, front: Front, material: str) -> int:
    """The free room, and that of blocks weak enough to be pulled down for this material."""
    weak = blocks_in(_outclassed(game, front, material))
    return max(0, capacity(game) - blocks_in(front.layers) + weak)


def weakest_front(game: Game) -> Front:
    fronts = game.save.maw.fronts
    if len(fronts) == 1:
        return fronts[0]
    return min(fronts, key=lambda front: maw.seconds_to_breach(game, front, _FAR))


def seconds_bought(game: Game, front: Front, material: str, blocks: int) -> int:
    """Roughly how long some blocks would hold, at the present bite."""
    hp = blocks * block_hp(game, material)
    return hp // (maw.appetite(game, material) * maw.bite(game, front))


def best_material(game: Game, front: Front) -> str | None:
    """The plain material that would add the most to a front, if any is held."""
    held = [key for key in game.rules.walls.plain_materials if key in game.save.inventory]

    def adds(key: str) -> int:
        blocks = min(game.save.inventory[key], room_for(game, front, key))
        return seconds_bought(game, front, key, blocks)

    return max(held, key=adds, default=None)


def raise_wall(
    game: Game, material: str | None = None, blocks: int | None = None, side: str | None = None
) -> Raised:
    """By default, all that fits of the best plain material, on the weaker front."""
    game.require_active()
    check_range("blocks", blocks, MOST_BLOCKS)
    front = _front(game, side) if side else weakest_front(game)
    key = _wall_material(game, material) if material else best_material(game, front)
    if key is None:
        raise Refusal(Reason.NO_WALL_MATERIAL)
    goods.require(game, {key: blocks or 1}, "wall")
    count = min(blocks or game.save.inventory[key], room_for(game, front, key))
    if not count:
        raise Refusal(Reason.WALL_FULL, key, need=capacity(game))

    replaced = max(0, blocks_in(front.layers) + count - capacity(game))
    game.tally.wall_hp_razed += _pull_down(front, _outclassed(game, front, key), replaced)
    hp = _lay(game, front, key, count)
    return Raised(key, front.side, count, hp, replaced)


def _front(game: Game, side: str) -> Front:
    for front in game.save.maw.fronts:
        if front.side == slug(side):
            return front
    raise Refusal(Reason.NO_SUCH_FRONT, side[:100])


def _wall_material(game: Game, name: str) -> str:
    key = resolve(name, game.content.materials)
    if not game.content.materials[key].wall_hp:
        raise Refusal(Reason.NOT_WALL_MATERIAL, key)
    return key


def _outclassed(game: Game, front: Front, material: str) -> list[Layer]:
    below = scaled(block_hp(game, material), game.rules.walls.replaces_below)
    return [layer for layer in front.layers if layer.block_hp < below]


def _pull_down(front: Front, weak: list[Layer], blocks: int) -> int:
    """Gives the sub-units of HP that came down."""
    razed = 0
    for layer in sorted(weak, key=lambda layer: layer.block_hp):
        count = min(blocks, blocks_in([layer]))
        razed += min(layer.hp, count * layer.block_hp)
        layer.hp -= count * layer.block_hp
        blocks -= count
    front.layers = [layer for layer in front.layers if layer.hp > 0]
    return razed


def _lay(game: Game, front: Front, material: str, blocks: int) -> int:
    """New wall goes up on the village side. Gives its HP."""
    each, layers = block_hp(game, material), front.layers
    inventory.spend(game, {material: blocks})
    if layers and layers[-1].material == material and layers[-1].block_hp == each:
        layers[-1].hp += blocks * each
    else:
        layers.append(Layer(material, blocks * each, each))
    game.run.total_wall_hp += blocks * each // HP
    skills.earn(game, "masonry", skills.worth(game, material, blocks * game.rules.skills.block_xp))
    game.credit(Way.RAISED, material, blocks)
    game.tally.walls_raised += blocks
    game.tally.wall_hp_raised += blocks * each
    return blocks * each // HP


def lay_slabs(game: Game, material: str, hp: int) -> None:
    """Wall that an effect brings, in a few great blocks that need no room. Fronts share it."""
    fronts = game.save.maw.fronts
    bites = [maw.bite(game, front) for front in fronts]
    for front, bite in zip(fronts, bites, strict=True):
        if each := hp * HP * bite // (sum(bites) * _SLABS):
            front.layers.append(Layer(material, each * _SLABS, each))
            game.run.total_wall_hp += each * _SLABS // HP
            game.tally.walls_raised += _SLABS
            game.tally.wall_hp_raised += each * _SLABS


def face(game: Game, materials: list[str]) -> None:
    """Move the layers of these materials to the outside, where the Maw meets them first."""
    for front in game.save.maw.fronts:
        front.layers.sort(key=lambda layer: layer.material not in materials)


def labour(game: Game) -> int:
    """The blocks that the village can raise at one dawn."""
    share = game.rules.walls.labour_per_soul * game.mods.wall_labour
    return game.save.village.population * share // WHOLE**2


def hardest_first(game: Game, keys: Iterable[str]) -> list[str]:
    """As the Maw finds them now."""
    materials = game.content.materials
    return sorted(keys, key=lambda key: -materials[key].wall_hp * WHOLE // maw.appetite(game, key))


def follow_standing_orders(game: Game) -> None:
    """The villagers raise what the Maw finds hardest first, and leave the reserve of each."""
    orders, stock = game.save.standing_orders, game.save.inventory
    spare = [key for key in orders.materials if stock.get(key, 0) > orders.reserve]
    if not (orders.unlocked and spare):
        return
    front = weakest_front(game)
    blocks = min(labour(game), capacity(game) - blocks_in(front.layers))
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
    """Change either part. With no materials, the villagers raise nothing."""
    game.require_active()
    orders = game.save.standing_orders
    if not orders.unlocked:
        goal = next(key for key, goal in game.content.goals.items() if goal.standing_orders)
        raise Refusal(Reason.NO_ORDERS, goal)
    check_range("reserve", reserve or None, MOST_BLOCKS)
    if materials is not None:
        orders.materials = list(dict.fromkeys(_wall_material(game, name) for name in materials))
    if reserve is not None:
        orders.reserve = reserve
