"""Watches: tokens that a player regains over time, and spends on wall for a server's fortress.

Spending one costs the player's own game nothing. Times here are real milliseconds, since watches
come back even while that game is paused. `pace` is its speed multiplier.
"""

from typing import NamedTuple

from game.content import Content
from game.core import Game
from game.hold import siege
from game.hold.forecast import Forecast
from game.refusals import Reason, Refusal
from game.state.hold import GateSide, Hold, Wave
from game.systems.digger import feats, looks
from game.units import HP, WHOLE, ceil_div, scaled


class Watch(NamedTuple):
    gate: GateSide
    work: str  # a material or a feat
    hp: int


class WatchBalance(NamedTuple):
    held: int
    next_in_ms: int  # zero while it is full


def watch_balance(game: Game, now_ms: int, pace: int) -> WatchBalance:
    regain_ms, max_held = _regain_ms(game.content, pace), game.content.hold.watches.most
    accrued_ms = now_ms - _empty_at(game, now_ms, pace)
    held = max(0, accrued_ms // regain_ms)
    return WatchBalance(held, 0 if held >= max_held else (held + 1) * regain_ms - accrued_ms)


def spend(game: Game, gate: GateSide, work: str, now_ms: int, pace: int) -> Watch:
    """Spend one watch. A player whose digger is dead or whose run is paused can do so too."""
    if work not in works(game):
        raise Refusal(_why_not(game.content, work), work)
    held, next_in_ms = watch_balance(game, now_ms, pace)
    if not held:
        raise Refusal(Reason.NO_WATCH, need=ceil_div(next_in_ms, 1000) * game.save.clock.pace)
    record = game.profile.watches
    record.empty_at = _empty_at(game, now_ms, pace) + _regain_ms(game.content, pace)
    record.stood += 1
    looks.announce_earned(game)
    return Watch(gate, work, hp_of(game.content, work))


def start_after_erasure(game: Game, erased_at_ms: int, now_ms: int, pace: int) -> None:
    """Start with no watches as of the erasure, so that erasing one's data gains none."""
    game.profile.watches.empty_at = max(erased_at_ms, _empty_at(game, now_ms, pace))


def stand(hold: Hold, watch: Watch, *, is_newcomer: bool) -> None:
    """Add a watch's wall to the fortress. `is_newcomer` means the player's first in this siege."""
    wall = hold.gates[watch.gate].wall
    wall[watch.work] = wall.get(watch.work, 0) + watch.hp * HP
    hold.is_asleep = False
    hold.raised += watch.hp * HP
    hold.watches += 1
    hold.defenders += is_newcomer


def works(game: Game) -> list[str]:
    """List what a watch can use: wall materials had this run, best first, and the class's feat."""
    content = game.content
    had = {*game.run.peaks, content.hold.watches.plain}
    walls = [key for key, material in content.materials.items() if material.wall_hp and key in had]
    feat = feats.of_calling(content, game.run.calling) if game.run.calling else None
    return [*sorted(walls, key=lambda key: -content.materials[key].wall_hp), *filter(None, [feat])]


def hp_of(content: Content, work: str) -> int:
    rules, materials = content.hold.watches, content.materials
    if work not in materials:
        return rules.hp
    doublings = (materials[work].wall_hp // (materials[rules.plain].wall_hp or 1)).bit_length() - 1
    return scaled(rules.hp, WHOLE + rules.finer * max(0, doublings))


def stops(content: Content, wave: Wave | None, work: str) -> int:
    """Return the HP of a wave's damage that one watch of this work absorbs."""
    return scaled(hp_of(content, work), siege.toughness(content, wave, work) if wave else WHOLE)


def best_work(content: Content, wave: Wave | None, among: list[str]) -> str:
    return max(among, key=lambda work: stops(content, wave, work))


def wave_at(ahead: Forecast, gate: GateSide) -> Wave | None:
    """Of the waves in sight at this gate, return the first to beat its wall, or else the first."""
    there = [prospect for prospect in ahead.prospects if prospect.wave.gate is gate]
    return min(there, key=lambda prospect: not prospect.short).wave if there else None


def neediest_gate(hold: Hold, ahead: Forecast) -> GateSide:
    """Return the gate where a wave next gets past the wall, or else the thinnest yet to be hit.

    Every gate is hit as often as the others, so this gives away no wave that is out of sight.
    """
    for wave, short in ahead.prospects:
        if short:
            return wave.gate
    coming = [wave.gate for wave in hold.waves if wave.until > hold.seconds]
    gates = [gate for gate in GateSide if gate in coming] or list(GateSide)
    return min(gates, key=lambda gate: sum(hold.gates[gate].wall.values()))


def season_share(content: Content, watches: int) -> int:
    """Return the permille of the fortress's season score that this many watches earn."""
    return min(WHOLE, watches * WHOLE // content.hold.watches.full_share)


def _why_not(content: Content, work: str) -> Reason:
    if work in content.feats:
        return Reason.NOT_THEIR_FEAT
    if work not in content.materials:
        return Reason.UNKNOWN
    return Reason.NEVER_HAD if content.materials[work].wall_hp else Reason.NOT_WALL_MATERIAL


def _regain_ms(content: Content, pace: int) -> int:
    return ceil_div(content.hold.watches.regain_seconds * 1000, pace)


def _empty_at(game: Game, now_ms: int, pace: int) -> int:
    """Return the watches' token bucket, expressed as the time at which it was last empty."""
    rules, regain_ms = game.content.hold.watches, _regain_ms(game.content, pace)
    since = game.profile.watches.empty_at
    if since is None:
        since = min(now_ms, game.run.start_timestamp * 1000) - rules.first * regain_ms
    return max(since, now_ms - rules.most * regain_ms)
