"""Balance targets for the Hold, a server's shared fortress, checked on simulated servers.

Members defend it against weekly sieges by spending watches, each of which adds wall to a gate.
A siege's tier sets its size, in HP, and follows from how the last one went.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import mean

from balance import hold_servers
from balance.hold_servers import NEWCOMER_DAY, VETERAN_DAY, Materials, Member
from balance.results import Results
from balance.rows import Row
from game.content import Content
from game.hold import tiers, watches
from game.hold.forecast import Forecast
from game.state.hold import GateSide, Hold, SiegeResult, Wave

MEMBER_COUNTS = (1, 3, 12, 200)
SIEGES, WARM_UP_SIEGES = 8, 2  # The warm-up lets the tier settle, and is left out of the results.
SEEDS_PER_SAMPLE = 5  # Only every fifth seed is played.


@dataclass(frozen=True, slots=True)
class ServerResults:
    """The results of one seed's servers, from their third siege on."""

    held: dict[int, list[bool]]  # whether each siege was won, by the number of members
    casual_sizes: list[int]  # of the sieges won by 12 who take the screen's first choice
    planned_sizes: list[int]  # of the sieges won by 12 who plan together
    newcomer: float  # the HP that a new player's watch stops, averaged over all waves and classes
    veteran: float  # the same for a player far into their own game
    harmed: list[bool]  # at each of several tiers, whether one bad player made the siege worse


def play(seed: int, content: Content) -> ServerResults:
    materials = hold_servers.sample_materials(content, seed)

    def after_warm_up(count: int, *, plans: bool = False) -> list[SiegeResult]:
        choose = hold_servers.planned if plans else hold_servers.first_button
        members = hold_servers.members(content, seed, materials, count, choose)
        sieges = hold_servers.defend(content, seed, members, SIEGES)
        return [outcome for outcome, _ in sieges[WARM_UP_SIEGES:]]

    def sizes_won(outcomes: list[SiegeResult]) -> list[int]:
        held = [one.tier for one in outcomes if not one.fell] or [1]  # With no win, count tier 1.
        return [tiers.size(content.hold.siege, tier) for tier in held]

    outcomes = {count: after_warm_up(count) for count in MEMBER_COUNTS}
    last_tier = outcomes[12][-1].tier
    nearby_tiers = [max(1, last_tier + step) for step in range(-3, 4)]
    return ServerResults(
        held={count: [not one.fell for one in ended] for count, ended in outcomes.items()},
        casual_sizes=sizes_won(outcomes[12]),
        planned_sizes=sizes_won(after_warm_up(12, plans=True)),
        newcomer=_mean_watch_strength(content, materials.newcomer),
        veteran=_mean_watch_strength(content, materials.veteran),
        harmed=[_is_harmed(content, seed, materials, tier) for tier in nearby_tiers],
    )


def judge(results: Results) -> Iterator[Row]:
    played = results.map_seeds(play, results.seeds[::SEEDS_PER_SAMPLE])
    for count in MEMBER_COUNTS:
        held = [one for servers in played for one in servers.held[count]]
        yield Row(
            f"A Hold of {count} casual",
            "holds 40 to 80% of its sieges, from the third",
            f"{sum(held)} of {len(held)} ({mean(held):.0%})",
            0.4 <= mean(held) <= 0.8,
        )
    ours = mean(mean(servers.planned_sizes) for servers in played)
    theirs = mean(mean(servers.casual_sizes) for servers in played)
    peaks = sum(max(s.planned_sizes) for s in played) / sum(max(s.casual_sizes) for s in played)
    yield Row(
        "12 who plan together, against 12 who press the first button",
        "the sieges that it holds are 30% larger, mean",
        f"{ours:,.0f} against {theirs:,.0f} HP ({ours / theirs - 1:+.1%}); "
        f"the largest {peaks - 1:+.1%}",
        ours >= 1.3 * theirs,
    )
    shares = [servers.newcomer / servers.veteran for servers in played]
    yield Row(
        f"A member on day {NEWCOMER_DAY}, against one on day {VETERAN_DAY}",
        "a watch is worth at least 70%, on every seed",
        f"{min(shares):.0%} to {max(shares):.0%}",
        min(shares) >= 0.7,
    )
    harmed = [one for servers in played for one in servers.harmed]
    yield Row(
        "One member who chooses the worst watch",
        "never a worse siege than without them",
        f"worse in {sum(harmed)} of {len(harmed)}",
        not any(harmed),
    )


def _mean_watch_strength(content: Content, materials: list[str]) -> float:
    waves = [Wave(0, 1, GateSide.NORTH, 1, omen) for omen in content.hold.tastes]
    return mean(
        watches.stops(content, wave, watches.best_work(content, wave, [*materials, feat]))
        for wave in waves
        for feat in content.feats
    )


def _is_harmed(content: Content, seed: int, materials: Materials, tier: int) -> bool:
    """Whether adding a member who plays worst makes a siege worse. The others play identically."""
    choices: list[hold_servers.Choice] = []

    def recorded(_: Content, hold: Hold, ahead: Forecast, member: Member) -> hold_servers.Choice:
        choices.append(hold_servers.first_button(content, hold, ahead, member))
        return choices[-1]

    def scores(members: list[Member]) -> tuple[int, ...]:
        """Play one siege, and return measures of it in which more is better."""
        outcome, hold = hold_servers.defend(content, seed, members, 1, tier)[0]
        stood_for = hold.fell_at if outcome.fell else hold.seconds + 1
        return stood_for, -hold.through, outcome.strength, outcome.next_tier

    without = scores(hold_servers.members(content, seed, materials, 12, recorded))
    others = hold_servers.members(content, seed, materials, 12, lambda *_: choices.pop(0))
    with_them = scores([*others, Member(materials.veteran, hold_servers.worst)])
    return any(ours < theirs for ours, theirs in zip(with_them, without, strict=True))
