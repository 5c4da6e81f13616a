"""The refuge's halls, which shelter villagers. Each is paid for in wall blocks, and takes days."""

from dataclasses import dataclass

from game.content import Content
from game.content.progression import Measure, Requirement
from game.core import Game
from game.grid import STRATUM_ROWS
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.systems import unlocks
from game.systems.stores import inventory
from game.units import WHOLE, Goods, ceil_div


@dataclass(frozen=True, slots=True)
class Price:
    hp: int  # hit points of wall blocks, which are spent to line the hall
    days: int


def first_depth(content: Content) -> int:
    """Return the depth that unlocks halls. `price_shares` lists the rock layers from there down."""
    return max(0, len(content.strata) - len(content.rules.refuge.price_shares)) * STRATUM_ROWS


def is_open(game: Game) -> bool:
    return game.run.depth_reached >= first_depth(game.content)


def require_open(game: Game) -> None:
    game.require_started()
    need = Requirement(measure=Measure.DEPTH, at_least=first_depth(game.content))
    unlocks.require(game, [need], "refuge")


def capacity(game: Game) -> int:
    return game.save.refuge.halls * game.rules.refuge.hall_souls


def begun(game: Game) -> int:
    """Count the halls that are finished or being cut."""
    return game.save.refuge.halls + len(game.save.refuge.cutting)


def price_share(game: Game) -> int:
    """Return the permille of a hall's full price that is paid at the depth reached."""
    shares = game.rules.refuge.price_shares
    strata_down = max(0, game.run.depth_reached - first_depth(game.content)) // STRATUM_ROWS
    return shares[min(strata_down, len(shares) - 1)]


def price(game: Game) -> Price:
    """Return the price of the next hall."""
    rules, number, share = game.rules.refuge, begun(game), price_share(game)
    hp = rules.first_hall_hp * share * (WHOLE + rules.dearer) ** number // WHOLE ** (number + 1)
    days = rules.first_hall_days + number // rules.halls_per_day
    return Price(hp, ceil_div(days * share, WHOLE))


def ready_day(game: Game) -> int:
    """Return the day on which the next hall would be done. Halls are cut one after another."""
    return max([game.run.days_survived, *game.save.refuge.cutting]) + price(game).days


def blocks_hp(game: Game) -> int:
    """Return the hit points of all the blocks in stock that could pay for a hall."""
    return sum(hp * game.save.inventory.get(key, 0) for hp, key in _blocks_weakest_first(game))


def bill(game: Game) -> Goods:
    """Return the blocks that the next hall would take now, the weakest first."""
    owed, taken = price(game).hp, Goods()
    for hp, key in _blocks_weakest_first(game):
        if (count := min(game.save.inventory.get(key, 0), ceil_div(owed, hp))) > 0:
            taken[key] = count
            owed -= count * hp
    return taken


def has_free_crew(game: Game) -> bool:
    return len(game.save.refuge.cutting) < game.rules.refuge.halls_at_once


def can_cut(game: Game) -> bool:
    return is_open(game) and has_free_crew(game) and blocks_hp(game) >= price(game).hp


def cut(game: Game) -> int:
    """Pay for and begin the next hall. Return the day on which it will be done."""
    require_open(game)
    if not has_free_crew(game):
        raise Refusal(Reason.HALLS_UNDER_WAY, need=game.rules.refuge.halls_at_once)
    if not can_cut(game):
        raise Refusal(Reason.NO_LINING, need=price(game).hp, have=blocks_hp(game))
    day = ready_day(game)
    inventory.spend(game, bill(game))
    game.save.refuge.cutting.append(day)
    return day


def at_dawn(game: Game) -> None:
    refuge = game.save.refuge
    while refuge.cutting and refuge.cutting[0] <= game.run.days_survived:
        del refuge.cutting[0]
        refuge.halls += 1
        game.emit(EventKind.HALL_CUT, amount=capacity(game))


def _blocks_weakest_first(game: Game) -> list[tuple[int, str]]:
    materials = game.content.materials
    return sorted((materials[key].wall_hp, key) for key in game.rules.walls.plain_materials)
