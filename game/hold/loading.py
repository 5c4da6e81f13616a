"""Loads a Hold (a server's shared fortress), upgrading and repairing it as for a save."""

from game.content import Content
from game.hold import siege
from game.lifecycle.loading import load
from game.state.codec import HOLD
from game.state.hold import Gate, GateSide, Hold

dump_hold = HOLD.dump


def load_hold(data: bytes, content: Content, spare_seed: int) -> tuple[Hold, list[str]]:
    """Return the Hold, and the names of its repaired parts. `spare_seed` replaces a lost seed."""
    hold, broken = load(HOLD, data, content, lambda: siege.new_hold(content, spare_seed % 2**60))
    if "waves" in broken or not hold.waves:
        hold.waves = siege.new_hold(content, hold.seed, hold.number, hold.tier).waves
    for side in GateSide:
        if side not in hold.gates:
            hold.gates[side] = Gate(siege.gate_hp(content, hold.tier))
    return hold, broken
