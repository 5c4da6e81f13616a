"""Black Hollow: a push-your-luck expedition through a cave, one chamber at a time.

Each chamber adds loot and risks losing all of it (a bust). The player may turn back at any point
to bank it. The run is paused meanwhile, and the trip's time is simulated when the digger returns.
"""

from dataclasses import dataclass

from game.core import Game
from game.idle.simulator import OfflineSimulator
from game.lookup import resolve
from game.refusals import Reason, Refusal
from game.seeded_random import draw, one_of
from game.state.digger import Expedition
from game.state.events import EventKind
from game.state.summary import Summary
from game.systems import scale, unlocks
from game.systems.stores import goods
from game.units import DAY, WHOLE, Goods, add_into, ceil_div, scaled


@dataclass(frozen=True, slots=True)
class DoorOption:
    door: str  # an id in doors.toml
    risk: int  # the chance of a bust, in permille
    loot: Goods


@dataclass(frozen=True, slots=True)
class TripResult:
    banked: bool  # the digger (the player's character) turned back before a bust
    chambers: int  # how many were entered
    loot: Goods  # brought home if `banked`, and otherwise lost
    days_away: float  # game days
    summary: Summary  # what happened at home meanwhile; also added to `save.summary`


def seconds_away(game: Game, chambers: int) -> int:
    """Return the game time that a trip of that many chambers takes, less any time excused."""
    trip = game.save.hollow.expedition
    excused = trip.excused_seconds if trip else 0
    return max(0, chambers * game.rules.hollow.chamber_seconds - excused)


def seconds_owed(game: Game) -> int:
    """Return the game time that would be simulated if the digger turned back now."""
    trip = game.save.hollow.expedition
    return seconds_away(game, trip.chambers) if trip else 0


def shorten_trip(game: Game, seconds: int) -> int:
    """Take up to `seconds` off the time of the trip so far, and return how much was taken."""
    if excused := min(seconds, seconds_owed(game)):
        _expedition(game).excused_seconds += excused
    return excused


def survives_trip(game: Game, chambers: int) -> bool:
    death_at = game.save.forecast.death_at
    return death_at is None or death_at > game.save.clock.seconds + seconds_away(game, chambers)


def is_open(game: Game) -> bool:
    is_sealed = game.save.clock.seconds < game.save.hollow.opens_at
    return not is_sealed and unlocks.are_met(game, game.rules.hollow.needs)


def enter(game: Game) -> None:
    game.require_started()
    unlocks.require(game, game.rules.hollow.needs, "hollow")
    if (wait := game.save.hollow.opens_at - game.save.clock.seconds) > 0:
        raise Refusal(Reason.HOLLOW_SEALED, need=wait)
    game.save.hollow.expedition = Expedition()
    game.save.update_pause()


def chamber(game: Game, number: int) -> str:
    """Return the id of this trip's chamber with that number, counted from one."""
    eligible = [key for key, entry in game.content.chambers.items() if entry.from_chamber <= number]
    return one_of(game.save.seeds.luck, f"chamber:{game.save.hollow.trips}:{number}", eligible)


def door_options(game: Game) -> list[DoorOption]:
    """Return the choices of door into the next chamber, or an empty list after the last."""
    passed, rules = _expedition(game).chambers, game.rules.hollow
    if passed >= rules.chambers:
        return []
    hoard = game.content.chambers[chamber(game, passed + 1)].hoard
    richness = WHOLE + rules.loot_increase * passed

    def loot(share: int) -> Goods:
        lots = {ware: ceil_div(n * richness * share, WHOLE**2) for ware, n in hoard.items()}
        return scale.lots_to_goods(game.content, game.run.days_survived, lots)

    options = []
    for key, door in game.content.doors.items():
        risk = scaled(door.risk + door.risk_per_chamber * passed, game.mods.hollow_risk)
        options.append(DoorOption(key, min(WHOLE, risk), loot(door.loot)))
    return options


def descend(game: Game, door: str) -> TripResult | None:
    """Enter the next chamber. Return the result if that was a bust, and otherwise None."""
    expedition, key = _expedition(game), resolve(door, game.content.doors)
    option = next((option for option in door_options(game) if option.door == key), None)
    if option is None:
        raise Refusal(Reason.HOLLOW_BOTTOM)
    expedition.chambers += 1
    draw_key = f"hollow:{game.save.hollow.trips}:{expedition.chambers}"
    if draw(game.save.seeds.luck, draw_key, WHOLE) < option.risk:
        return resolve_expedition(game, banked=False)
    add_into(expedition.loot, option.loot)
    return None


def resolve_expedition(game: Game, *, banked: bool = True) -> TripResult:
    """End the trip and simulate its time, with the run still paused. The digger may die in it."""
    hollow, expedition = game.save.hollow, _expedition(game)
    seconds = seconds_away(game, expedition.chambers)
    summary = OfflineSimulator(game).simulate(seconds)
    # The loot is added after the simulation, so that the trip goes as it was forecast.
    if banked:
        goods.give(game, expedition.loot)
    if expedition.chambers:
        kind = EventKind.HOLLOW_BANKED if banked else EventKind.HOLLOW_BUST
        game.emit(kind, amount=expedition.chambers)
        hollow.trips += 1
        hollow.opens_at = game.save.clock.seconds + game.rules.hollow.sealed_seconds
    hollow.expedition = None
    game.save.update_pause()
    return TripResult(banked, expedition.chambers, expedition.loot, seconds / DAY, summary)


def fatal_trip_chambers(game: Game) -> int:
    """Return the chambers entered on the trip during which the digger died, or zero for none.

    Time stops at a death, so such a trip ends on the run's last second.
    """
    ends, now = (EventKind.HOLLOW_BANKED, EventKind.HOLLOW_BUST), game.save.clock.seconds
    trips = [event.amount for event in game.save.journal if event.kind in ends and event.at == now]
    return trips[-1] if trips and game.run.is_dead else 0


def _expedition(game: Game) -> Expedition:
    if game.save.hollow.expedition is None:
        raise Refusal(Reason.NO_EXPEDITION)
    return game.save.hollow.expedition
