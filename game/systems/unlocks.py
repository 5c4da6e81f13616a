"""Checks the requirements that unlock recipes, buildings, goals and cosmetics.

Whether one is met is computed from the present state each time, so it cannot go stale.
"""

from game.content.progression import Measure, Requirement
from game.core import Game
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.state.summary import Summary
from game.systems.digger import records
from game.systems.mine import picks
from game.units import DAY, ceil_div

# Each of these events has the measure's new value as its `amount`.
_EVENT_THAT_INCREASES = {Measure.BUILDING: EventKind.BUILT, Measure.NODE: EventKind.NODE_LEARNED}


def progress(game: Game, need: Requirement) -> int:
    """Return the present value of what the requirement measures, such as the depth reached."""
    run, save = game.run, game.save
    match need.measure:
        case Measure.DEPTH:
            return run.depth_reached
        case Measure.BUILDING:
            return save.machines[need.of].count if need.of in save.machines else 0
        case Measure.NODE:  # a skill's level
            return save.training.nodes.get(need.of, 0)
        case Measure.CALLING:  # whether the digger has that class
            return int(run.calling == need.of)
        case Measure.PICK:  # whether the pickaxe in use is at least as fast as that one
            table = game.content.picks
            return int(table[picks.in_hand(game)].speed >= table[need.of].speed)
        case Measure.DAYS:
            return run.days_survived
        case Measure.SOULS:  # the most villagers so far
            return save.village.peak
        case Measure.WALL_HP:
            return run.total_wall_hp
        case Measure.SEASONS_WON:
            return game.profile.seasons_won
        case Measure.WATCHES:  # turns spent defending a server's shared fortress
            return game.profile.watches.stood
        case Measure.BELLS_ANSWERED:  # other players' calls for help
            return game.profile.bells_answered
        case Measure.LIFETIME:
            return records.lifetime_total(game, need.of)
        case Measure.BEST:
            return max(game.profile.bests.get(need.of, 0), records.run_bests(game).get(need.of, 0))


def is_met(game: Game, need: Requirement | None) -> bool:
    return need is None or progress(game, need) >= need.at_least


def first_unmet(game: Game, needs: list[Requirement]) -> Requirement | None:
    for need in needs:
        if not is_met(game, need):
            return need
    return None


def are_met(game: Game, needs: list[Requirement]) -> bool:
    return first_unmet(game, needs) is None


def is_of_use(game: Game, key: str) -> bool:
    """Whether a building or recipe is worth offering. One that is not can still be named.

    Only two wait: the ritual's building until it can be built, and the maker of its medicine until
    the run has the ritual or a lasting disease.
    """
    ritual, building = game.rules.ritual, game.content.buildings.get(key)
    if building is None or key in game.save.machines:
        return True
    if ritual.dose in building.makes:
        has_disease = any(game.content.challenges[name].effects.rot for name in game.run.challenges)
        return has_disease or are_met(game, ritual.needs)
    return all(need.of != key for need in ritual.needs) or are_met(game, building.needs)


def unlocked_during(game: Game, period: Summary, later: Summary | None = None) -> list[str]:
    """Return the recipes and buildings unlocked in `period`, which `later`, if given, follows."""
    since = [period, later] if later else [period]

    def were_met(needs: list[Requirement], before: list[Summary]) -> bool:
        return all(_progress_before(game, need, before) >= need.at_least for need in needs)

    if not (period.metres_sunk or period.events or _dawns_in_last(game, period.elapsed_seconds)):
        return []
    return [
        key
        for table in (game.content.recipes, game.content.buildings)
        for key, entry in table.items()
        if not were_met(entry.needs, since) and were_met(entry.needs, since[1:])
        if is_of_use(game, key)
    ]


def _progress_before(game: Game, need: Requirement, periods: list[Summary]) -> int:
    """Return `progress` before `periods`, which end now, or today's if they do not record it."""
    now = progress(game, need)
    if need.measure is Measure.DEPTH:
        return now - sum(period.metres_sunk for period in periods)
    if need.measure is Measure.DAYS:
        return now - _dawns_in_last(game, sum(period.elapsed_seconds for period in periods))
    kind = _EVENT_THAT_INCREASES.get(need.measure)
    events = (event for period in periods for event in period.events if kind)
    values_before = (e.amount - 1 for e in events if (e.kind, e.subject) == (kind, need.of))
    return min(values_before, default=now)


def _dawns_in_last(game: Game, seconds: int) -> int:
    return max(0, ceil_div(seconds - game.save.clock.day_seconds, DAY))


def require(game: Game, needs: list[Requirement], subject: str) -> None:
    if need := first_unmet(game, needs):
        raise Refusal(Reason.LOCKED, subject, have=progress(game, need), requirement=need)
