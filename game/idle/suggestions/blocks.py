"""Which materials are worth making into wall blocks, against the Maw (the monster)."""

from game.core import Game
from game.systems import unlocks
from game.systems.effects import deals
from game.systems.siege import maw, walls


def hardness(game: Game, material: str) -> int:
    """Return the effort that the Maw now needs to eat one block."""
    return walls.block_hp(game, material) // maw.eating_speed(game, material)


def displaces_nothing(game: Game, material: str, blocks: int) -> bool:
    """Whether raising these pulls down no block, and takes no goods or space from a better use."""
    orders, front = game.save.standing_orders, walls.weakest_front(game)
    ordered = orders.materials if orders.unlocked else []
    rivals = [key for key in ordered if key in game.save.inventory]
    needed = [
        *(game.content.buildings[key].load for key in game.save.machines),
        *(deals.terms(game, deal).costs for deal, _ in game.mods.at_dawn),
    ]
    return (
        walls.blocks_in(front.layers) + blocks <= walls.capacity(game)
        and not any(material in goods for goods in needed)
        and all(hardness(game, key) < hardness(game, material) for key in rivals)
    )


def meant_for_the_wall(game: Game) -> set[str]:
    """Return the materials that give at least as much wall for their value as a plain one."""
    materials = game.content.materials
    hp_per_gold = {key: walls.block_hp(game, key) // one.value for key, one in materials.items()}
    threshold = max(1, min(hp_per_gold[key] for key in game.rules.walls.plain_materials))
    return {key for key in materials if hp_per_gold[key] >= threshold}


def refinements(game: Game) -> list[str]:
    """Return the unlocked recipes that make more wall than their inputs, in reverse table order."""
    return [
        key
        for key, recipe in reversed(game.content.recipes.items())
        if key in game.content.materials
        and walls.block_hp(game, key)
        and unlocks.are_met(game, recipe.needs)
        and _beats_its_inputs(game, key)
    ]


def refined_blocks(game: Game) -> list[str]:
    meant = meant_for_the_wall(game)
    keys = [key for key in refinements(game) if key in meant]
    return sorted(keys, key=lambda key: -hardness(game, key))


def _beats_its_inputs(game: Game, key: str) -> bool:
    recipe = game.content.recipes[key]
    before = sum(hardness(game, good) * amount for good, amount in recipe.cost.items())
    return hardness(game, key) * recipe.amount > before
