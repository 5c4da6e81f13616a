"""Black Hollow: push your luck while the clock stands still, then pay for it in days."""

from dataclasses import dataclass

from game.core import Game
from game.draws import draw, one_of
from game.idle.simulator import OfflineSimulator
from game.lookup import resolve
from game.refusals import Reason, Refusal
from game.state import omens
from game.state.events import Happened
from game.state.sections import Expedition
from game.state.summary import Summary
from game.systems import scale, unlocks
from game.systems.stores import goods
from game.units import DAY, WHOLE, Goods, add_into, ceil_div, scaled


@dataclass(frozen=True, slots=True)
class Way:
    """A door into the next chamber, with its odds."""

    door: str
    risk: int  # permille
    loot: Goods


@dataclass(frozen=True, slots=True)
class Homecoming:
    banked: bool
    chambers: int
    loot: Goods  # brought home, or else dropped in the dark
    days_away: float
    summary: Summary  # also added to the unread one


def seconds_away(game: Game, chambers: int) -> int:
    trip = game.save.hollow.expedition
    return max(
        0, chambers * game.rules.hollow.chamber_seconds - (trip.excused_seconds if trip else 0)
    )


def seconds_owed(game: Game) -> int:
    """What the village must live through when the digger comes home from where they are."""
    trip = game.save.hollow.expedition
    return seconds_away(game, trip.chambers) if trip else 0


def excuse(game: Game, seconds: int) -> int:
    """Take up to that much off what is owed, and say how much it was."""
    if excused := min(seconds, seconds_owed(game)):
        _expedition(game).excused_seconds += excused
    return excused


def village_lasts(game: Game, chambers: int) -> bool:
    """Whether the digger would come home alive from that far down."""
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
    game.save.settle_pause()


def chamber(game: Game, number: int) -> str:
    """The chamber of this trip that lies that far down, counted from one."""
    fitting = [key for key, entry in game.content.chambers.items() if entry.from_chamber <= number]
    return one_of(game.save.seeds.luck, f"chamber:{game.save.hollow.trips}:{number}", fitting)


def ways_on(game: Game) -> list[Way]:
    """None at the bottom."""
    passed, rules = _expedition(game).chambers, game.rules.hollow
    if passed >= rules.chambers:
        return []
    hoard = game.content.chambers[chamber(game, passed + 1)].hoard
    richness = WHOLE + rules.richer * passed

    def loot(share: int) -> Goods:
        """The clock stands still down here, so the day is that on which the trip began."""
        lots = {ware: ceil_div(n * richness * share, WHOLE**2) for ware, n in hoard.items()}
        return scale.goods(game.content, game.run.days_survived, lots)

    return [
        Way(
            key,
            min(WHOLE, scaled(door.risk + door.risk_per_chamber * passed, game.mods.hollow_risk)),
            loot(door.loot),
        )
        for key, door in game.content.doors.items()
    ]


def descend(game: Game, door: str) -> Homecoming | None:
    """Go one chamber on. A bust ends the expedition."""
    expedition, key = _expedition(game), resolve(door, game.content.doors)
    way = next((way for way in ways_on(game) if way.door == key), None)
    if way is None:
        raise Refusal(Reason.HOLLOW_BOTTOM)
    expedition.chambers += 1
    game.credit(omens.Way.EXPLORED, "", 1)
    fate = f"hollow:{game.save.hollow.trips}:{expedition.chambers}"
    if draw(game.save.seeds.luck, fate, WHOLE) < way.risk:
        return resolve_expedition(game, banked=False)
    add_into(expedition.loot, way.loot)
    return None


def resolve_expedition(game: Game, *, banked: bool = True) -> Homecoming:
    """Spend the days away. The run is still paused while they pass, and may end in a death."""
    hollow, expedition = game.save.hollow, _expedition(game)
    seconds = seconds_away(game, expedition.chambers)
    summary = OfflineSimulator(game).simulate(seconds)
    # Loot comes home with the digger: the village had no use of it, and the forecast holds.
    if banked:
        goods.give(game, expedition.loot)
    if expedition.chambers:
        kind = Happened.HOLLOW_BANKED if banked else Happened.HOLLOW_BUST
        game.emit(kind, amount=expedition.chambers)
        hollow.trips += 1
        hollow.opens_at = game.save.clock.seconds + game.rules.hollow.sealed_seconds
    hollow.expedition = None
    game.save.settle_pause()
    return Homecoming(banked, expedition.chambers, expedition.loot, seconds / DAY, summary)


def fatal_trip(game: Game) -> int:
    """The chambers of the trip during which the digger died, or zero if they died at home.

    Time stops at a death, so such a trip ends on the run's last second.
    """
    ends, now = (Happened.HOLLOW_BANKED, Happened.HOLLOW_BUST), game.save.clock.seconds
    trips = [event.amount for event in game.save.journal if event.kind in ends and event.at == now]
    return trips[-1] if trips and game.run.is_dead else 0


def _expedition(game: Game) -> Expedition:
    if game.save.hollow.expedition is None:
        raise Refusal(Reason.NO_EXPEDITION)
    return game.save.hollow.expedition
