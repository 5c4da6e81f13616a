"""How any wall is eaten, a village's or a Hold's.

The work is counted in effort: the bite each second, and each unit of it does `WHOLE` sub-units of
damage, or more to a material that goes down easily. Effort adds up exactly, however time is cut.
"""

from collections.abc import Callable

from game.state.sections import Layer
from game.state.summary import Summary
from game.units import WHOLE, ceil_div

Appetite = Callable[[str], int]
"""How fast a material is eaten, in permille."""

_SOFTEST = WHOLE // 10


def slowed(speed: int, toughness: int) -> int:
    return speed * WHOLE // max(toughness, _SOFTEST) or 1


def effort_to_breach(layers: list[Layer], gate_hp: int, appetite: Appetite, most: int) -> int:
    """Exact if it is less than `most`."""
    effort = ceil_div(gate_hp, WHOLE)
    for layer in layers:
        if effort >= most:
            break
        effort += ceil_div(layer.hp, appetite(layer.material))
    return effort


def chew(
    layers: list[Layer], effort: int, appetite: Appetite, chewed: dict[str, int], tally: Summary
) -> int:
    """From the outermost in. Gives back the effort that is left when the last layer is gone."""
    while layers and effort:
        layer = layers[0]
        speed = appetite(layer.material)
        used = min(effort, ceil_div(layer.hp, speed))
        left = max(0, layer.hp - used * speed)
        effort -= used
        chewed[layer.material] = chewed.get(layer.material, 0) + used
        tally.maw_damage += layer.hp - left
        tally.walls_destroyed += ceil_div(layer.hp, layer.block_hp) - ceil_div(left, layer.block_hp)
        if left:
            layer.hp = left
        else:
            del layers[0]
    return effort
