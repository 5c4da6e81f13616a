"""Scripted servers: members with real runs' materials, standing watch through sieges."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game import draws
from game.balance.casual import Casual
from game.balance.devoted import Devoted
from game.balance.playthrough import REAL_DAY, Player, Playthrough
from game.content import Content
from game.hold import forecast, siege, watches
from game.hold.forecast import Forecast, Prospect
from game.hold.watches import Watch
from game.state.hold import Hold, Outcome, Quarter
from game.units import HOUR, HP

NEWCOMER_DAY, VETERAN_DAY = 2, 100
_CASUAL_DAYS = (NEWCOMER_DAY, 10, 25, 45)
_VISIT_HOURS = ((7, 12), (17, 23))
_NIGHT = 12 * HOUR
_SKIPPED_PERCENT = 15

Choice = tuple[Quarter, str]


@dataclass(slots=True)
class Member:
    works: list[str]
    choose: Callable[[Content, Hold, Forecast, "Member"], Choice | None]
    spent: int = 0  # the moment at which they would have had no watch
    held: int = 0
    last_siege: int = 0
    channel: Sequence["Member"] = ()


class Stores(NamedTuple):
    """The wall materials that runs have had, by their age."""

    casual: list[list[str]]
    newcomer: list[str]
    veteran: list[str]


def stores(content: Content, seed: int) -> Stores:
    def had(player: Player, days: Sequence[int]) -> Iterator[list[str]]:
        play = Playthrough(player, seed, content)
        for day in days:
            play.until(day)
            yield [work for work in watches.works(play.game) if work in content.materials]

    casual = list(had(Casual(), _CASUAL_DAYS))
    return Stores(casual, casual[0], next(had(Devoted(), [VETERAN_DAY])))


def first_button(content: Content, hold: Hold, ahead: Forecast, member: Member) -> Choice:
    gate = watches.neediest_gate(hold, ahead)
    return gate, watches.best_work(content, watches.wave_at(ahead, gate), member.works)


def planned(content: Content, hold: Hold, ahead: Forecast, member: Member) -> Choice | None:
    """As a channel would agree, from the post and from what each says that they hold.

    Each saves for the wave that their feat foils. Anyone plugs a gate that is about to fall, and a
    watch that would go to waste goes where the feats will not be enough.
    """
    short = [one for one in ahead.prospects if one.short]
    for wave, _ in short:
        if (feat := content.hold.tastes[wave.omen].foiled_by) in member.works:
            return wave.gate, feat
    if ahead.falls and not hold.fell and ahead.falls_at - hold.seconds < _NIGHT:
        return first_button(content, hold, ahead, member)
    if not short and hold.raised - hold.eaten > sum(map(siege.size, hold.waves)) * HP // 3:
        # Far too small a siege: only a wide margin brings one worth planning for.
        return first_button(content, hold, ahead, member)
    if member.held < content.hold.watches.most - 1:
        return None

    def need(prospect: Prospect) -> tuple[bool, int]:
        wave, feat = prospect.wave, content.hold.tastes[prospect.wave.omen].foiled_by
        regained = (wave.until - _NIGHT - hold.seconds) // content.hold.watches.regain_seconds
        promised = sum(other.held + regained for other in member.channel if feat in other.works)
        own = watches.stops(content, wave, watches.best_work(content, wave, member.works))
        return prospect.short > promised * watches.stops(content, wave, feat), own

    wave = max(short or ahead.prospects, key=need).wave
    return wave.gate, watches.best_work(content, wave, member.works)


def worst(content: Content, _: Hold, ahead: Forecast, member: Member) -> Choice:
    """Whatever is eaten fastest, thrown in front of the next wave."""
    wave = ahead.prospects[0].wave
    return wave.gate, min(member.works, key=lambda work: watches.stops(content, wave, work))


def members(
    content: Content,
    seed: int,
    had: Stores,
    count: int,
    choose: Callable[[Content, Hold, Forecast, Member], Choice | None],
) -> list[Member]:
    """Of mixed ages and callings."""
    return [
        Member(
            [
                *draws.one_of(seed, f"age:{number}", had.casual),
                draws.one_of(seed, f"feat:{number}", list(content.feats)),
            ],
            choose,
        )
        for number in range(count)
    ]


def defend(
    content: Content, seed: int, garrison: Sequence[Member], sieges: int, tier: int = 1
) -> list[tuple[Outcome, Hold]]:
    """Each siege's outcome, and the Hold as it ended. Members look in twice on most days."""
    hold, rules = siege.new_hold(content, seed, tier=tier), content.hold.watches
    ended: list[tuple[Outcome, Hold]] = []
    now = 0
    for member in garrison:
        member.spent, member.channel = -rules.first * rules.regain_seconds, garrison
    for at, number in _visits(seed, len(garrison)):
        before, (hold, over) = hold, siege.advance(content, hold, at - now)
        ended += [(outcome, before) for outcome, _ in over]
        if len(ended) >= sieges:
            break
        member, now = garrison[number], at
        member.spent = max(member.spent, now - rules.most * rules.regain_seconds)
        member.held = (now - member.spent) // rules.regain_seconds
        while member.held and (
            choice := member.choose(content, hold, forecast.look_ahead(content, hold), member)
        ):
            watch = Watch(*choice, watches.hp_of(content, choice[1]))
            watches.stand(hold, watch, is_newcomer=member.last_siege != hold.number)
            member.last_siege, member.held = hold.number, member.held - 1
            member.spent += rules.regain_seconds
    return ended[:sieges]


def _visits(seed: int, count: int) -> Iterator[tuple[int, int]]:
    """Moments and members, in order. The first siege begins at no particular hour."""
    begins = draws.draw(seed, "begins", REAL_DAY)
    for day in range(10_000):
        yield from sorted(
            (at, number)
            for number in range(count)
            for early, late in _VISIT_HOURS
            for key in [f"visit:{day}:{number}:{early}"]
            for at in [
                day * REAL_DAY + draws.between(seed, key, early * HOUR, late * HOUR) - begins
            ]
            if at >= 0 and draws.draw(seed, f"skip:{key}", 100) >= _SKIPPED_PERCENT
        )
