"""A siege of the Hold (a server's fortress): a time to prepare, then waves that each eat at a gate.

A watch is a player's contribution of wall, and its `work` is a material or a special action. Waves
eat the hardest work first and never adapt to one, so no watch can do harm.
"""

from typing import NamedTuple

from game import seeded_random
from game.content import Content
from game.hold import tiers
from game.state.hold import Gate, GateSide, Hold, SiegeResult, Wave
from game.state.siege import Layer
from game.state.summary import Summary
from game.systems.siege import chewing
from game.units import DAY, HP, WHOLE, ceil_div, scaled


class Ended(NamedTuple):
    outcome: SiegeResult
    seconds_ago: int


def new_hold(content: Content, seed: int, number: int = 1, tier: int = 1) -> Hold:
    """Return a Hold at the start of a siege. Each gate is attacked as often as the others."""
    rules, omens = content.hold.siege, _omens(content, seed, number)
    total_hp, waves = tiers.size(rules, tier), []
    for index, share in enumerate(rules.shares):
        lap, place = divmod(index, len(GateSide))
        gate = GateSide(seeded_random.shuffled(seed, f"gates:{number}:{lap}", GateSide)[place])
        at = (index + 1) * rules.wave_seconds
        bite = scaled(total_hp, share) * DAY // rules.wave_seconds
        waves.append(Wave(at, at + rules.wave_seconds, gate, bite or 1, omens[index % len(omens)]))
    gates = {side: Gate(gate_hp(content, tier)) for side in GateSide}
    return Hold(seed=seed, number=number, tier=tier, waves=waves, gates=gates)


def _omens(content: Content, seed: int, number: int) -> list[str]:
    """Choose the waves' omens (kinds), so that as many special actions as possible counter one."""
    tastes, key = content.hold.tastes, f"omens:{number}"
    pool = seeded_random.shuffled(seed, key, tastes)
    one_per_action = {tastes[omen].foiled_by: omen for omen in pool}.values()
    pool.sort(key=lambda omen: omen not in one_per_action)
    return seeded_random.shuffled(seed, f"order of {key}", pool[: len(content.hold.siege.shares)])


def gate_hp(content: Content, tier: int) -> int:
    rules = content.hold.siege
    return (scaled(tiers.size(rules, tier), rules.gate) or 1) * HP


def size(wave: Wave) -> int:
    """Return the HP of plain wall that the wave would eat."""
    return wave.bite * (wave.until - wave.at) // DAY


def ends_at(hold: Hold) -> int:
    return max((wave.until for wave in hold.waves), default=0)


def known_waves(content: Content, hold: Hold) -> list[Wave]:
    """Return the wave at the wall, if any, and those near enough to be in sight."""
    horizon = hold.seconds + content.hold.siege.known_seconds
    return [wave for wave in hold.waves if wave.until > hold.seconds and wave.at <= horizon]


def toughness(content: Content, wave: Wave, work: str) -> int:
    """Return how long a watch's work lasts against a wave, in permille of the normal time."""
    taste, worth = content.hold.tastes.get(wave.omen), content.hold.worth
    if taste is None:
        return WHOLE
    if material := content.materials.get(work):
        if material.kind is taste.hard:
            return worth.hard
        return worth.soft if material.kind is taste.soft else WHOLE
    return worth.foiled if work == taste.foiled_by else WHOLE


def advance(content: Content, hold: Hold, seconds: int) -> tuple[Hold, list[Ended]]:
    """Let time pass, and return the Hold that replaces `hold`, with the sieges that ended.

    The next siege follows at once, unless nobody stood watch in the last: then the Hold sleeps.
    """
    ended = []
    while not hold.is_asleep:
        step = min(seconds, max(0, ends_at(hold) - hold.seconds))
        fight(content, hold, hold.seconds + step)
        seconds -= step
        if hold.seconds < ends_at(hold):
            break
        outcome = tiers.judge(content.hold.siege, hold)
        ended.append(Ended(outcome, seconds))
        hold = new_hold(content, hold.seed, hold.number + 1, outcome.next_tier)
        hold.last, hold.is_asleep = outcome, not outcome.watches
    return hold, ended


def fight(content: Content, hold: Hold, until: int) -> int:
    """Move the clock within one siege. Return the damage past the walls, in 1/`HP` hit points."""
    past = 0
    for wave in hold.waves:
        begins, ends = max(wave.at, hold.seconds), min(wave.until, until)
        if begins < ends:
            past += _chew(content, hold, wave, begins, ends - begins)
    hold.seconds = until
    return past


def _chew(content: Content, hold: Hold, wave: Wave, begins: int, seconds: int) -> int:
    gate, effort, tally = hold.gates[wave.gate], seconds * wave.bite, Summary()
    speeds = {
        work: chewing.apply_toughness(WHOLE, toughness(content, wave, work)) for work in gate.wall
    }
    hardest_first = sorted(gate.wall, key=lambda work: (speeds[work], work))
    layers = [Layer(work, gate.wall[work], HP) for work in hardest_first]
    needed = chewing.effort_to_breach(layers, gate.hp, speeds.__getitem__, effort + 1)
    if needed <= effort and not hold.fell:
        hold.fell, hold.fell_at = wave.gate, begins + ceil_div(needed, wave.bite)
    past = chewing.chew(layers, effort, speeds.__getitem__, {}, tally) * WHOLE
    gate.wall = {layer.material: layer.hp for layer in layers}
    hold.eaten += tally.maw_damage
    hold.through += max(0, past - gate.hp)
    gate.hp = max(0, gate.hp - past)
    return past
