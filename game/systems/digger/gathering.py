"""Gathering food, water, wood or the surface's finite rocks, at a cost in shifts (energy)."""

from dataclasses import dataclass

from game.core import Game
from game.lookup import resolve
from game.refusals import Reason, Refusal, check_range
from game.state.siege import OmenWork
from game.systems.digger import hand_work, skills
from game.systems.stores import goods, survival, yields
from game.units import FOOD, WATER, WHOLE


@dataclass(frozen=True, slots=True)
class GatherResult:
    forage: str  # the id of what was gathered
    shifts: int
    amount: int  # whole units gathered in all


def gather(game: Game, what: str | None = None, shifts: int | None = None) -> GatherResult:
    """Work up to `shifts` shifts (by default one). Stop early if rocks run out or a store fills."""
    game.require_active()
    key = resolve(what, game.content.forage) if what else most_needed(game)
    check_range("shifts", shifts, game.rules.shifts.max_saved)
    hand_work.require_shifts(game)
    if refusal := why_refused(game, key):
        raise refusal

    forage, worked, total = game.content.forage[key], 0, 0
    while worked < (shifts or 1) and hand_work.shifts_left(game) and not why_refused(game, key):
        amount = yields.collect(game.save.remainders.gathered, key, _exact_yield(game, key))
        goods.give(game, {forage.gives: amount})
        if forage.finite:
            game.save.hands.rocks -= 1
        skills.earn(game, "hunting", game.rules.skills.forage_xp)
        hand_work.spend_shift(game)
        worked, total = worked + 1, total + amount
    game.record_omen_work(OmenWork.GATHERED, key, worked)
    return GatherResult(key, worked, total)


def shift_yield(game: Game, key: str) -> int:
    """Return the whole units that the next shift would gather, in the present weather."""
    return yields.preview(game.save.remainders.gathered, key, _exact_yield(game, key))


def _exact_yield(game: Game, key: str) -> int:
    """Return one shift's yield in sub-units: the amount times three factors in permille."""
    factor = game.mods.gathering * hand_work.weather(game).gathering.get(key, WHOLE)
    return game.content.forage[key].amount * factor * game.mods.forage.get(key, WHOLE)


def why_refused(game: Game, key: str) -> Refusal | None:
    forage = game.content.forage[key]
    if forage.finite and not game.save.hands.rocks:
        return Refusal(Reason.NO_ROCKS)
    if forage.gives in (FOOD, WATER) and survival.is_full(game, forage.gives):
        return Refusal(Reason.STORE_FULL, forage.gives)
    return None


def most_needed(game: Game) -> str:
    """Choose rocks for a first pickaxe; else food or water, if under half full; else wood."""
    table = game.content.forage
    if game.run.tutorial_clock_frozen and game.save.hands.rocks and not game.save.picks:
        return next(key for key, forage in table.items() if forage.finite)

    def fullness(key: str) -> int:
        good = table[key].gives
        if good not in (FOOD, WATER):
            return WHOLE // 2  # Wood has no limit, so it counts as half full.
        stock = survival.supply(game, good)
        capacity = survival.meter_capacity(game) + survival.store_capacity(game, good)
        return (stock.meter + survival.in_store(stock)) * WHOLE // capacity

    return min((key for key, forage in table.items() if not forage.finite), key=fullness)
