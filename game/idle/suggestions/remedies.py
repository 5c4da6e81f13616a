"""Moves that might put off the forecast's death. They are only proposed: the simulator judges.

To have another kind of move tried, add a function to `AGAINST_THE_MAW` or `AGAINST_WANT`. It may
propose freely, since a move that is refused or gains nothing is dropped, but each trial costs a
forecast. It must choose by what the player can see.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from game.core import Game
from game.idle.moves import Move, Verb
from game.idle.suggestions import outlook, sources
from game.state.run import Cause
from game.state.sections import DEEPER
from game.systems.digger import gathering, hands, skills
from game.systems.siege import walls
from game.systems.stores import goods, inventory
from game.systems.works import building, machines
from game.units import DAY, FOOD, WATER, Goods, ceil_div, times

UNKNOWN = 1_000 * DAY
"""The hope of a move that is always worth a trial."""


@dataclass(frozen=True, slots=True)
class Remedy:
    """`hope` is a generous guess at the gain. It puts the trials in order, and is never shown."""

    move: Move
    cost: Goods = field(default_factory=dict)
    hope: int = UNKNOWN


Proposer = Callable[[Game], Iterator[Remedy]]


def propose(game: Game) -> list[Remedy]:
    proposers = AGAINST_THE_MAW if outlook.is_besieged(game) else AGAINST_WANT
    return [remedy for proposer in proposers for remedy in proposer(game)]


def raising(game: Game, stock: Goods | None = None, *, shared: bool = True) -> Iterator[Remedy]:
    """All that fits of each material; and a share of it, if another front will want the rest."""
    front, fronts = walls.weakest_front(game), len(game.save.maw.fronts) if shared else 1
    for key, held in (game.save.inventory if stock is None else stock).items():
        if held and walls.block_hp(game, key):
            room = min(walls.room_for(game, front, key), walls.MOST_BLOCKS)
            for blocks in sorted({min(ceil_div(held, fronts), room), min(held, room)} - {0}):
                hope = walls.seconds_bought(game, front, key, blocks)
                yield Remedy(Move(Verb.WALL, key, blocks), {key: blocks}, hope)


def _supplying_the_orders(game: Game) -> Iterator[Remedy]:
    """What is dug or gathered reaches the wall only by the villagers' hands, at a dawn."""
    save, shifts = game.save, hands.shifts(game)
    dawns = (save.clock.day_seconds + outlook.seconds_left(game)) // DAY
    if not (save.standing_orders.unlocked and dawns):
        return
    ordered = walls.hardest_first(game, save.standing_orders.materials)
    in_reach = [key for key in ordered if sources.ground_left(game, key)]
    if not in_reach:
        return
    blocks = walls.labour(game) * dawns
    hope = walls.seconds_bought(game, walls.weakest_front(game), in_reach[0], blocks)
    for goal in (DEEPER, in_reach[0]):
        if shifts or goal != save.tasks.goal or outlook.queue_is_short(game):
            yield Remedy(Move(Verb.DIG, goal, shifts), hope=hope)
    for key, forage in game.content.forage.items():
        if forage.gives in ordered and (worked := sources.useful_shifts(game, key, shifts)):
            blocks = worked * gathering.shift_yield(game, key)
            hope = walls.seconds_bought(game, walls.weakest_front(game), forage.gives, blocks)
            yield Remedy(Move(Verb.GATHER, key, worked), hope=hope)


def _gathering(game: Game) -> Iterator[Remedy]:
    """Every shift, or half of them, if the other store would then be the end."""
    shifts = hands.shifts(game)
    for key, forage in game.content.forage.items():
        if forage.gives in _lacked(game):
            sizes = {sources.useful_shifts(game, key, n) for n in (ceil_div(shifts, 2), shifts)}
            yield from (Remedy(Move(Verb.GATHER, key, size)) for size in sorted(sizes - {0}))


def _supply_works(game: Game) -> Iterator[Remedy]:
    for key, entry in game.content.buildings.items():
        if not any(sources.supplies(entry, good) for good in _lacked(game)):
            continue
        price = building.price(game, key)
        if building.can_add(game, key) and not goods.lacking(game, price):
            yield Remedy(Move(Verb.BUILD, key), price)
        machine = game.save.machines.get(key)
        if machine and (n := inventory.affordable(game, entry.load, machines.room(entry, machine))):
            yield Remedy(Move(Verb.REFILL, key), times(entry.load, n))


def _lacked(game: Game) -> tuple[str, ...]:
    return LACKED.get(game.save.forecast.cause or Cause.NONE, ())


def _windfalls(game: Game) -> Iterator[Remedy]:
    """Rare enough to be tried whatever the trouble."""
    if game.save.gravestones and hands.shifts(game):
        yield Remedy(Move(Verb.RECOVER))
    yield from (Remedy(Move(Verb.PERK, key)) for key in skills.open_perks(game))


def _request(game: Game) -> Iterator[Remedy]:
    if key := game.save.council.request:
        answer = game.content.requests[key].fulfil
        if not answer.gives.keys().isdisjoint(_lacked(game)):
            yield Remedy(Move(Verb.FULFIL, key), dict(answer.takes))


LACKED = {
    Cause.STARVATION_AWAY: (FOOD,),
    Cause.DEHYDRATION_AWAY: (WATER,),
    Cause.STARVATION_DEHYDRATION_AWAY: (FOOD, WATER),
}

AGAINST_THE_MAW: tuple[Proposer, ...] = (raising, _supplying_the_orders, _windfalls)
AGAINST_WANT: tuple[Proposer, ...] = (_gathering, _supply_works, _request, _windfalls)
