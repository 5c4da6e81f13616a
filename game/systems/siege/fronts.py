"""Opening and closing the west front. The wall follows the Maw, so neither is a trap."""

from game.content.effects import Switch
from game.core import Game
from game.state.sections import Front, Layer, Side
from game.units import HP, WHOLE


def align(game: Game) -> None:
    """Bring the fronts into line with the effects in force."""
    fronts = game.save.maw.fronts
    if Switch.WEST_FRONT in game.mods.switches:
        if len(fronts) == 1:
            fronts.append(_west_of(game, fronts[0]))
    elif len(fronts) > 1:
        fronts[0].layers += fronts.pop().layers


def _west_of(game: Game, east: Front) -> Front:
    """The villagers carry over whole blocks of each layer, as the bite is shared."""
    west = Front(Side.WEST, east.walk_seconds, game.rules.walls.gate_hp * HP)
    share, owed = game.rules.maw.west_share, 0
    for layer in east.layers:
        owed += layer.hp * share // (WHOLE + share)
        if moved := min(owed, layer.hp - 1) // layer.block_hp * layer.block_hp:
            layer.hp, owed = layer.hp - moved, owed - moved
            west.layers.append(Layer(layer.material, moved, layer.block_hp))
    return west
