"""Finds what would have saved a dead digger at the last moment, by trying it on a revived copy."""

from dataclasses import dataclass
from functools import partial

from game.core import Game
from game.idle import forecast, try_move
from game.idle.suggestions import blocks, remedies, sources
from game.idle.try_move import TimeGain
from game.state.run import Cause
from game.systems.digger import gathering, hand_work
from game.systems.siege import walls
from game.units import DAY, Goods, add_into, ceil_div


@dataclass(frozen=True, slots=True)
class MissedRescue:
    unused: Goods  # wall blocks left in stock, by material; or unworked shifts, by thing to gather
    gain: TimeGain  # how much longer the digger would have lived by using them


def missed_rescue(dead_game: Game) -> MissedRescue | None:
    """Try using every stored block or shift (energy). Return None if it gains under a day."""
    cause, unused = dead_game.run.cause_of_death, Goods()
    if cause is Cause.MAW_BREACH:
        remedy = partial(_build_all_blocks, unused)
    else:
        remedy = partial(_gather, remedies.LACKED_BY_CAUSE.get(cause, ()), unused)
    after = try_move.forecast_after(_revived_copy(dead_game), remedy)
    if not (after and unused):
        return None
    seconds = forecast.ends_at(after) - dead_game.save.clock.seconds
    gain = TimeGain(seconds, at_least=after.death_at is None)
    return MissedRescue(unused, gain) if seconds >= DAY else None


def _revived_copy(dead_game: Game) -> Game:
    game = forecast.copy_of(dead_game)
    game.run.is_dead, game.run.cause_of_death = False, Cause.NONE
    game.save.update_pause()
    for front in game.save.maw.fronts:
        front.gate_hp = front.gate_hp or 1
    return game


def _build_all_blocks(raised: Goods, game: Game) -> None:
    """Share every stored block among the walls, hardest first, and count them in `raised`."""
    stock, fronts = game.save.inventory, len(game.save.maw.fronts)
    materials = [key for key in stock if walls.block_hp(game, key)]
    for key in sorted(materials, key=lambda key: -blocks.hardness(game, key)):
        for fronts_left in range(fronts, 0, -1):
            capacity = walls.blocks_that_fit(game, walls.weakest_front(game), key)
            if count := min(ceil_div(stock.get(key, 0), fronts_left), capacity, walls.MAX_BLOCKS):
                add_into(raised, {key: walls.raise_wall(game, key, count).blocks})


def _gather(lacked: tuple[str, ...], shifts_worked: Goods, game: Game) -> None:
    """Split the shifts among the `lacked` goods, and count them in `shifts_worked`."""
    shifts_each = ceil_div(hand_work.shifts_left(game), len(lacked) or 1)
    for good in lacked:
        if (forage := sources.forage_for(game, good)) and hand_work.shifts_left(game):
            shifts_worked[forage] = gathering.gather(game, forage, shifts_each).shifts
