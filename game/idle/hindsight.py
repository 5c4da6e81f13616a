"""What a fallen digger could have done at the last moment, tried on a copy."""

from dataclasses import dataclass
from functools import partial

from game.core import Game
from game.idle import forecast, foresight
from game.idle.foresight import Gain
from game.idle.suggestions import blocks, remedies, sources
from game.state.run import Cause
from game.systems.digger import gathering, hands
from game.systems.siege import walls
from game.units import DAY, Goods, add_into, ceil_div


@dataclass(frozen=True, slots=True)
class Missed:
    unused: Goods  # blocks by material, the hardest first; or shifts by forage
    gain: Gain


def missed(fallen: Game) -> Missed | None:
    """Raising all that was in store, or gathering with every shift. None if it buys under a day."""
    cause, unused = fallen.run.cause_of_death, Goods()
    if cause is Cause.MAW_BREACH:
        remedy = partial(_raise_everything, unused)
    else:
        remedy = partial(_gather, remedies.LACKED.get(cause, ()), unused)
    after = foresight.forecast_after(_reprieved(fallen), remedy)
    if not (after and unused):
        return None
    seconds = (after.death_at or after.horizon) - fallen.save.clock.seconds
    is_worth_telling = seconds >= DAY
    return Missed(unused, Gain(seconds, after.death_at is None)) if is_worth_telling else None


def _reprieved(fallen: Game) -> Game:
    game = forecast.copy_of(fallen)
    game.run.is_dead, game.run.cause_of_death = False, Cause.NONE
    game.save.settle_pause()
    for front in game.save.maw.fronts:
        front.gate_hp = front.gate_hp or 1
    return game


def _raise_everything(raised: Goods, game: Game) -> None:
    stock, fronts = game.save.inventory, len(game.save.maw.fronts)
    held = [key for key in stock if walls.block_hp(game, key)]
    for key in sorted(held, key=lambda key: -blocks.hardness(game, key)):
        for left in range(fronts, 0, -1):
            room = min(walls.room_for(game, walls.weakest_front(game), key), walls.MOST_BLOCKS)
            if count := min(ceil_div(stock.get(key, 0), left), room):
                add_into(raised, {key: walls.raise_wall(game, key, count).blocks})


def _gather(lacked: tuple[str, ...], worked: Goods, game: Game) -> None:
    each = ceil_div(hands.shifts(game), len(lacked) or 1)
    for good in lacked:
        if (forage := sources.forage_for(game, good)) and hands.shifts(game):
            worked[forage] = gathering.gather(game, forage, each).shifts
