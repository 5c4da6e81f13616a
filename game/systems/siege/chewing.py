"""The arithmetic of the Maw (the monster) eating a wall, for a village or a server's Hold.

Effort is the Maw's bite multiplied by seconds, and damage is effort multiplied by the material's
eating speed. Effort needs no rounding, so the result is the same however time is cut into steps.
"""

from collections.abc import Callable

from game.state.siege import Layer
from game.state.summary import Summary
from game.units import WHOLE, ceil_div

EatingSpeed = Callable[[str], int]
"""Returns how fast the given material is eaten, in permille of the normal speed."""

_MIN_TOUGHNESS = WHOLE // 10


def apply_toughness(speed: int, toughness: int) -> int:
    return speed * WHOLE // max(toughness, _MIN_TOUGHNESS) or 1


def effort_to_breach(layers: list[Layer], gate_hp: int, speed_of: EatingSpeed, cap: int) -> int:
    """Return the effort to eat the layers and the gate. Counting stops once it reaches `cap`."""
    effort = ceil_div(gate_hp, WHOLE)
    for layer in layers:
        if effort >= cap:
            break
        effort += ceil_div(layer.hp, speed_of(layer.material))
    return effort


def chew(
    layers: list[Layer], effort: int, speed_of: EatingSpeed, chewed: dict[str, int], tally: Summary
) -> int:
    """Eat layers, outermost first, and return the unused effort. `chewed` totals it by material."""
    while layers and effort:
        layer = layers[0]
        speed = speed_of(layer.material)
        used = min(effort, ceil_div(layer.hp, speed))
        hp_left = max(0, layer.hp - used * speed)
        effort -= used
        chewed[layer.material] = chewed.get(layer.material, 0) + used
        tally.maw_damage += layer.hp - hp_left
        blocks_before = ceil_div(layer.hp, layer.block_hp)
        tally.walls_destroyed += blocks_before - ceil_div(hp_left, layer.block_hp)
        if hp_left:
            layer.hp = hp_left
        else:
            del layers[0]
    return effort
