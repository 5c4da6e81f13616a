"""Simulates a Discord server's members defending its Hold, their shared fortress, through sieges.

A siege is a series of waves, each at one gate. Members regain watches over time, and spend one to
raise a "work" at a gate: a wall material that their own game has had, or their class's feat (its
special action). A strategy chooses the gate and the work. Times are in seconds.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from balance.casual import Casual
from balance.devoted import Devoted
from balance.playthrough import REAL_DAY, Player, Playthrough
from game import seeded_random
from game.content import Content
from game.hold import forecast, siege, watches
from game.hold.forecast import Forecast, Prospect
from game.hold.watches import Watch
from game.state.hold import GateSide, Hold, SiegeResult
from game.units import HOUR, HP

NEWCOMER_DAY, VETERAN_DAY = 2, 100  # the ages of members' own games, in game days
_CASUAL_DAYS = (NEWCOMER_DAY, 10, 25, 45)  # the ages that an ordinary member's game may have
_VISIT_HOURS = ((7, 12), (17, 23))  # each day's two visits fall between these hours
_NIGHT_SECONDS = 12 * HOUR  # how long a planner allows for nobody visiting
_SKIPPED_VISIT_PERCENT = 15

Choice = tuple[GateSide, str]  # a gate and a work
Strategy = Callable[[Content, Hold, Forecast, "Member"], Choice | None]


@dataclass(slots=True)
class Member:
    works: list[str]
    strategy: Strategy
    empty_at: int = 0  # a token bucket of watches, stored as the time at which it was empty
    watches_left: int = 0
    last_siege: int = 0  # the number of the last siege in which they spent a watch
    team: Sequence["Member"] = ()  # every defender, including this one


class Materials(NamedTuple):
    casual: list[list[str]]  # the wall materials that a game has had, by each of `_CASUAL_DAYS`
    newcomer: list[str]
    veteran: list[str]


def sample_materials(content: Content, seed: int) -> Materials:
    def materials_on(player: Player, days: Sequence[int]) -> Iterator[list[str]]:
        play = Playthrough(player, seed, content)
        for day in days:
            play.until(day)
            yield [work for work in watches.works(play.game) if work in content.materials]

    casual = list(materials_on(Casual(), _CASUAL_DAYS))
    return Materials(casual, casual[0], next(materials_on(Devoted(), [VETERAN_DAY])))


def first_button(content: Content, hold: Hold, ahead: Forecast, member: Member) -> Choice:
    """Choose what the Hold's screen offers first: the gate most in need, and its best work."""
    gate = watches.neediest_gate(hold, ahead)
    return gate, watches.best_work(content, watches.wave_at(ahead, gate), member.works)


def planned(content: Content, hold: Hold, ahead: Forecast, member: Member) -> Choice | None:
    """Choose with knowledge of the whole team's feats. Return None to save the watch.

    Each member saves for the wave that their feat counters. Anyone defends a gate that is about to
    fall, and a watch that would be wasted goes where the feats will not be enough.
    """
    rules = content.hold.watches
    short = [one for one in ahead.prospects if one.short]  # the waves that the wall will not stop
    for wave, _ in short:
        if (feat := content.hold.tastes[wave.omen].foiled_by) in member.works:
            return wave.gate, feat
    if ahead.falls and not hold.fell and ahead.falls_at - hold.seconds < _NIGHT_SECONDS:
        return first_button(content, hold, ahead, member)
    if not short and hold.raised - hold.eaten > sum(map(siege.size, hold.waves)) * HP // 3:
        # The siege is far too easy. Winning by a wide margin makes the next one larger.
        return first_button(content, hold, ahead, member)
    if member.watches_left < rules.most - 1:
        return None

    def priority(prospect: Prospect) -> tuple[bool, int]:
        """Rank first the waves that the team's feats cannot stop, then by this member's effect."""
        wave, feat = prospect.wave, content.hold.tastes[prospect.wave.omen].foiled_by
        regained = (wave.until - _NIGHT_SECONDS - hold.seconds) // rules.regain_seconds
        feat_watches = sum(one.watches_left + regained for one in member.team if feat in one.works)
        own = watches.stops(content, wave, watches.best_work(content, wave, member.works))
        return prospect.short > feat_watches * watches.stops(content, wave, feat), own

    wave = max(short or ahead.prospects, key=priority).wave
    return wave.gate, watches.best_work(content, wave, member.works)


def worst(content: Content, _: Hold, ahead: Forecast, member: Member) -> Choice:
    """Put the work that is eaten fastest in front of the next wave."""
    wave = ahead.prospects[0].wave
    return wave.gate, min(member.works, key=lambda work: watches.stops(content, wave, work))


def members(
    content: Content, seed: int, materials: Materials, count: int, choose: Strategy
) -> list[Member]:
    found = []
    for number in range(count):
        own_materials = seeded_random.one_of(seed, f"age:{number}", materials.casual)
        feat = seeded_random.one_of(seed, f"feat:{number}", list(content.feats))
        found.append(Member([*own_materials, feat], choose))
    return found


def defend(
    content: Content, seed: int, defenders: Sequence[Member], sieges: int, tier: int = 1
) -> list[tuple[SiegeResult, Hold]]:
    """Play sieges, starting at `tier`. Return each result, with the Hold as of its last visit."""
    hold, rules = siege.new_hold(content, seed, tier=tier), content.hold.watches
    ended: list[tuple[SiegeResult, Hold]] = []
    now = 0
    for member in defenders:
        member.empty_at, member.team = -rules.first * rules.regain_seconds, defenders
    for at, number in _visits(seed, len(defenders)):
        before, (hold, over) = hold, siege.advance(content, hold, at - now)
        ended += [(outcome, before) for outcome, _ in over]
        if len(ended) >= sieges:
            break
        member, now = defenders[number], at
        member.empty_at = max(member.empty_at, now - rules.most * rules.regain_seconds)
        member.watches_left = (now - member.empty_at) // rules.regain_seconds
        while member.watches_left and (
            choice := member.strategy(content, hold, forecast.look_ahead(content, hold), member)
        ):
            watch = Watch(*choice, watches.hp_of(content, choice[1]))
            watches.stand(hold, watch, is_newcomer=member.last_siege != hold.number)
            member.last_siege, member.watches_left = hold.number, member.watches_left - 1
            member.empty_at += rules.regain_seconds
    return ended[:sieges]


def _visits(seed: int, count: int) -> Iterator[tuple[int, int]]:
    """Yield (time, member's index) in order of time. The first siege begins at a random hour."""
    begins = seeded_random.draw(seed, "begins", REAL_DAY)
    for day in range(10_000):
        today = []
        for number, (early, late) in product(range(count), _VISIT_HOURS):
            key = f"visit:{day}:{number}:{early}"
            time_of_day = seeded_random.between(seed, key, early * HOUR, late * HOUR)
            at = day * REAL_DAY + time_of_day - begins
            if at >= 0 and seeded_random.draw(seed, f"skip:{key}", 100) >= _SKIPPED_VISIT_PERCENT:
                today.append((at, number))
        yield from sorted(today)
