"""The arithmetic of the Maw (the monster) eating a wall: a village's, or a server's shared one.

Effort is the Maw's bite (strength) times seconds. Damage is effort times the material's eating
speed, in sub-units of HP. Effort needs no rounding, so any split of the time gives the same result.
"""

from collections.abc import Callable

from game.state.siege import Layer
from game.state.summary import Summary
from game.units import WHOLE, ceil_div

EatingSpeed = Callable[[str], int]
"""Returns how fast the given material is eaten, in permille of the normal speed."""

_MIN_TOUGHNESS = WHOLE // 10


def apply_toughness(speed: int, toughness: int) -> int:
    """Return the eating speed divided by `toughness`, each with a floor. All are in permille."""
    return speed * WHOLE // max(toughness, _MIN_TOUGHNESS) or 1


def effort_to_breach(layers: list[Layer], gate_hp: int, speed_of: EatingSpeed, cap: int) -> int:
    """Return the effort to eat the layers and the gate. Counting stops once it reaches `cap`."""
    effort = ceil_div(gate_hp, WHOLE)  # The gate is eaten at the normal speed.
    for layer in layers:
        if effort >= cap:
            break
        effort += ceil_div(layer.hp, speed_of(layer.material))
    return effort


def chew(
    layers: list[Layer], effort: int, speed_of: EatingSpeed, chewed: dict[str, int], tally: Summary
) -> int:
    """Eat layers, outermost first. Add the effort used to `chewed`, and return the rest."""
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
