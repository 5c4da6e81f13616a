"""Proposes moves that might delay the digger's forecast death. The caller tests them.

To have another kind of move tried, add a function to `AGAINST_THE_MAW` or `AGAINST_SHORTAGE`. It
may propose freely, since a move that is refused or gains nothing is dropped, but trying one costs a
forecast. It must choose by what the player can see.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from game.core import Game
from game.idle.moves import Move, Verb
from game.idle.suggestions import danger, growing, sources
from game.state.digger import DEEPER
from game.state.run import Cause
from game.state.siege import Front, Side
from game.systems.digger import feats, gathering, hand_work, skills
from game.systems.effects import deals
from game.systems.siege import walls
from game.systems.stores import goods, inventory
from game.systems.works import building, crafts, machines
from game.units import DAY, FOOD, WATER, Goods, add_into, ceil_div, multiply_goods

_MAX_MATERIALS_TRIED = 3

_TOP_HOPE = 1_000 * DAY  # For a move whose gain cannot be guessed, so that it is simulated first.


@dataclass(frozen=True, slots=True)
class Remedy:
    """A candidate move. `hope` is a generous guess at the seconds gained, to shortlist it by."""

    move: Move
    cost: Goods = field(default_factory=dict)
    hope: int = _TOP_HOPE


Proposer = Callable[[Game], Iterator[Remedy]]


def propose(game: Game) -> list[Remedy]:
    proposers = AGAINST_THE_MAW if danger.is_breach_forecast(game) else AGAINST_SHORTAGE
    return [remedy for proposer in proposers for remedy in proposer(game)]


def raising(game: Game, stock: Goods) -> Iterator[Remedy]:
    """Yield, for each material in `stock`, a move that builds all that fits on the weaker side."""
    front = walls.weakest_front(game)
    for key, held in stock.items():
        yield from _raising(game, key, held, front, side=None)


def _raising(game: Game, key: str, held: int, front: Front, side: Side | None) -> Iterator[Remedy]:
    if not (held and walls.block_hp(game, key)):
        return
    if blocks := min(held, walls.blocks_that_fit(game, front, key), walls.MAX_BLOCKS):
        hope = walls.seconds_bought(game, front, key, blocks)
        yield Remedy(Move(Verb.WALL, key, blocks, side), {key: blocks}, hope)


def _raising_on_any_front(game: Game) -> Iterator[Remedy]:
    """Yield wall moves for each side with all of a material, and with half if it has other uses."""
    fronts, orders = game.save.maw.fronts, game.save.standing_orders
    for key, held in game.save.inventory.items():
        has_other_use = len(fronts) > 1 or (orders.unlocked and key in orders.materials)
        for front in fronts:
            for blocks in (ceil_div(held, 2), held) if has_other_use else (held,):
                yield from _raising(game, key, blocks, front, front.side if fronts[1:] else None)


def _supplying_standing_orders(game: Game) -> Iterator[Remedy]:
    """Yield moves that dig or gather blocks for the villagers to build with at dawn."""
    save, shifts, front = game.save, hand_work.shifts_left(game), walls.weakest_front(game)
    dawns = (save.clock.day_seconds + danger.seconds_left(game)) // DAY
    if not (save.standing_orders.unlocked and dawns):
        return
    ordered = walls.hardest_first(game, save.standing_orders.materials)
    in_reach = [key for key in ordered if sources.ground_left(game, key)][:_MAX_MATERIALS_TRIED]
    dawn_adds_wall = any(deal.wall for deal, _ in game.mods.at_dawn)
    for goal in [DEEPER, *in_reach] if in_reach else []:
        if shifts or goal != save.tasks.goal or danger.queue_is_short(game):
            rock = in_reach[0] if goal == DEEPER else goal
            hope = walls.seconds_bought(game, front, rock, walls.blocks_per_dawn(game) * dawns)
            # If each dawn adds wall, even a small gain may be enough to reach one more.
            yield Remedy(Move(Verb.DIG, goal, shifts), hope=_TOP_HOPE if dawn_adds_wall else hope)
    for key, forage in game.content.forage.items():
        if forage.gives in ordered and (worked := sources.useful_shifts(game, key, shifts)):
            blocks = worked * gathering.shift_yield(game, key)
            hope = walls.seconds_bought(game, front, forage.gives, blocks)
            yield Remedy(Move(Verb.GATHER, key, worked), hope=hope)


def _supplying_dawn_deals(game: Game) -> Iterator[Remedy]:
    """Yield moves that get the goods which an effect must pay at each dawn in order to work."""
    dawns, shifts = game.rules.time.near_days, hand_work.shifts_left(game)
    wanted: Goods = {}
    for deal, _ in game.mods.at_dawn:
        if deal.costs:
            add_into(wanted, multiply_goods(deals.terms(game, deal).costs, dawns))
    for good, short in goods.lacking(game, wanted).items():
        if recipe := game.content.recipes.get(good):
            limit = min(crafts.batches_for(game, good, short), crafts.free_batches(game, good))
            if batches := inventory.times_affordable(game, recipe.cost, limit):
                move = Move(Verb.CRAFT, good, batches * recipe.amount)
                yield Remedy(move, multiply_goods(recipe.cost, batches))
        forage = sources.forage_for(game, good)
        if forage and (worked := sources.useful_shifts(game, forage, shifts)):
            yield Remedy(Move(Verb.GATHER, forage, worked))
        is_dug = good in game.content.materials and sources.ground_left(game, good)
        if is_dug and (shifts or good != game.save.tasks.goal or danger.queue_is_short(game)):
            yield Remedy(Move(Verb.DIG, good, shifts))


def _gathering(game: Game) -> Iterator[Remedy]:
    """Yield moves that gather what runs out, with all the shifts or with half of them."""
    shifts = hand_work.shifts_left(game)
    for key, forage in game.content.forage.items():
        if forage.gives in _lacked(game):
            sizes = {sources.useful_shifts(game, key, n) for n in (ceil_div(shifts, 2), shifts)}
            yield from (Remedy(Move(Verb.GATHER, key, size)) for size in sorted(sizes - {0}))


def _building_or_refuelling(game: Game) -> Iterator[Remedy]:
    for key, entry in game.content.buildings.items():
        if not any(sources.supplies(entry, good) for good in _lacked(game)):
            continue
        price = building.price(game, key)
        if building.can_add(game, key) and not goods.lacking(game, price):
            yield Remedy(Move(Verb.BUILD, key), price)
        machine = game.save.machines.get(key)
        if machine and (
            n := inventory.times_affordable(game, entry.load, machines.free_loads(entry, machine))
        ):
            yield Remedy(Move(Verb.REFILL, key), multiply_goods(entry.load, n))


def _lacked(game: Game) -> tuple[str, ...]:
    return LACKED_BY_CAUSE.get(game.save.forecast.cause or Cause.NONE, ())


def _windfalls(game: Game) -> Iterator[Remedy]:
    """Yield the rare moves that may help against any cause of death."""
    if game.save.gravestones and hand_work.shifts_left(game):
        yield Remedy(Move(Verb.RECOVER))
    yield from (Remedy(Move(Verb.PERK, key)) for key in skills.open_perks(game))
    if ready := feats.usable(game):
        yield Remedy(Move(Verb.FEAT, ready[0]), ready[1].costs)
    if step := growing.offering(game):
        yield Remedy(step.move, step.cost)


LACKED_BY_CAUSE = {
    Cause.STARVATION_AWAY: (FOOD,),
    Cause.DEHYDRATION_AWAY: (WATER,),
    Cause.STARVATION_DEHYDRATION_AWAY: (FOOD, WATER),
}

AGAINST_THE_MAW: tuple[Proposer, ...] = (
    _raising_on_any_front,
    _supplying_standing_orders,
    _supplying_dawn_deals,
    _windfalls,
)
AGAINST_SHORTAGE: tuple[Proposer, ...] = (_gathering, _building_or_refuelling, _windfalls)
