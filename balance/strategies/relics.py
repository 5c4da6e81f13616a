"""How scripted players choose a relic, using only what a real player is shown.

Each sealed room in the mine offers a few relics, of which one is kept. A relic has a permanent
benefit (its gift) and drawback (its price). Values here estimate the game days that it adds.
`for_souls` means that the player aims to save the most villagers, and not to last the longest.
"""

from collections.abc import Iterable
from math import log, log2

from balance.playthrough import Playthrough
from game import active_effects
from game.content.effects import Deal, Switch
from game.content.modifiers import Modifiers
from game.core import Game
from game.idle import try_move
from game.systems.mine import rooms
from game.units import DAY, WHOLE

# These are all rules of thumb. The village spends the last days of a game evacuating.
_TYPICAL_GAME_DAYS, _MIN_DAYS_LEFT, _EVACUATION_DAYS = 120, 25, 30
_LATE_WALL_SHARES = {"wardstone": 0.7, "basalt": 0.2, "steel": 0.1}  # a late game's wall
_DAILY_WALL_GROWTH = 0.035  # how fast a village's output of wall grows
# The share of wall that is gained by doubling the yield of each ingredient.
_INPUT_SHARES = {"strange_root": 0.03, "obsidian": 0.02, "sulfur": 0.02}
# The value of being given one lot (a standard amount) of each good every day.
_DAYS_PER_DAILY_LOT = {"blocks": 12, "fuel": 16, "root": 2, "gold": 2}
_DAYS_LOST_TO_NO_BIRTHS, _FULL_POPULATION = 12, 400
# The monster (the Maw) grows familiar with a wall material, and then eats it this much faster.
_FAMILIAR_WALL_FACTOR = 1.4
_DAYS_PER_FAMILIARITY_DOUBLING, _DAYS_FOR_NO_FAMILIARITY = 4, 15
_DAYS_PER_MACHINE_DOUBLING = 7  # the value of doubling the output of `_MACHINES`
_MACHINES = ("coal_drill", "excavator", "smelter", "forge")
_DAYS_FOR_DAILY_DIGGING = 8  # the value of a whole day's digging at each dawn


def keep_first(play: Playthrough) -> int:
    """Keep the relic that the screen offers first. Return the presses that it took."""
    waiting = _open_ready_rooms(play)
    for room in waiting:
        play.renew_forecast()
        play.do(rooms.keep, relic=next(iter(try_move.relic_forecasts(play.game, room))))
    return 2 * len(waiting)  # One opens the room, and one keeps a relic.


def keep_set(play: Playthrough, keys: tuple[str, ...]) -> None:
    """Keep the next of `keys` in each room, as if the luckiest possible offer had been made."""
    relics = play.game.save.relics
    for room in _open_ready_rooms(play):
        relics.offers[room] = [keys[len(relics.kept)]]
        play.do(rooms.keep, relic=relics.offers[room][0])


def keep_by_value(play: Playthrough, *, worst: bool, for_souls: bool) -> None:
    for room in _open_ready_rooms(play):
        offer = ranked(play.game, room, for_souls=for_souls)
        play.do(rooms.keep, relic=offer[-1 if worst else 0])


def ranked(game: Game, room: str, *, for_souls: bool) -> list[str]:
    """Return the room's offer, best first. Each is valued together with the relics already kept."""
    kept = game.save.relics.kept.values()
    offer = game.save.relics.offers[room]
    return sorted(offer, key=lambda key: -_value_in_days(game, [*kept, key], for_souls=for_souls))


def _open_ready_rooms(play: Playthrough) -> list[str]:
    """Open every room that can be opened, and return those where a relic is yet to be chosen."""
    while room := rooms.openable_room(play.game):
        play.do(rooms.open_room, room=room)
    return rooms.awaiting_choice(play.game)


def _value_in_days(game: Game, keys: Iterable[str], *, for_souls: bool) -> float:
    relics = [game.content.relics[key] for key in keys]
    sides = [(side, WHOLE) for relic in relics for side in (relic.gift, relic.price)]
    sides += [(game.content.perks[key].effects, WHOLE) for key in game.save.training.perks]
    mods = active_effects.combine(game.content, sides)
    daily = [deal for deal, _ in mods.at_dawn]
    days_left = max(_MIN_DAYS_LEFT, _TYPICAL_GAME_DAYS - game.run.days_survived)
    growth = log(1 + game.rules.maw.daily_growth / WHOLE) - _DAILY_WALL_GROWTH

    # The Maw's bite grows exponentially, so a factor on the wall is worth a fixed number of days.
    days = log(_wall_production_factor(mods) / _wall_consumption_factor(game, mods, daily)) / growth
    days += sum(_other_effects_in_days(deal, days_left) for deal in daily)
    machines = [mods.pace.get(key, WHOLE) * mods.output.get(key, WHOLE) for key in _MACHINES]
    days += _DAYS_PER_MACHINE_DOUBLING * log2(max(0.1, sum(machines) / len(machines) / WHOLE**2))
    days -= _DAYS_PER_FAMILIARITY_DOUBLING * log2(mods.familiarity / WHOLE)
    if Switch.NO_BIRTHS in mods.switches:
        unborn_share = max(0, 1 - game.save.village.population / _FULL_POPULATION)
        days -= _DAYS_LOST_TO_NO_BIRTHS * unborn_share
    if for_souls:
        days += _extra_days_of_births(game, mods, days_left)
    return days


def _extra_days_of_births(game: Game, mods: Modifiers, days_left: int) -> float:
    """Return the days' worth of ordinary births that relics add, less deaths by disease (rot)."""
    births = 0 if Switch.NO_BIRTHS in mods.switches else mods.births / WHOLE
    rot = sum(each.per_soul for each in mods.rot) / game.rules.village.birth_share
    return (births - rot - 1) * max(0, days_left - _EVACUATION_DAYS)


def _wall_production_factor(mods: Modifiers) -> float:
    crafted = sum(
        share * mods.toughness.get(key, WHOLE) * mods.batches.get(key, WHOLE) / WHOLE**2
        for key, share in _LATE_WALL_SHARES.items()
    )
    gain = sum(part * (mods.yields.get(k, WHOLE) / WHOLE - 1) for k, part in _INPUT_SHARES.items())
    return crafted * (1 + gain)


def _wall_consumption_factor(game: Game, mods: Modifiers, daily: list[Deal]) -> float:
    """Return how fast the wall is eaten, net of free daily wall. Without relics it is 1."""
    bite = mods.bite / WHOLE * (1 - sum(deal.drives_off_seconds for deal in daily) / DAY)
    if Switch.WEST_FRONT in mods.switches and len(game.save.maw.fronts) == 1:
        bite *= 1 + game.rules.maw.west_share / WHOLE
    free_wall = sum(
        share * mods.toughness.get(key, WHOLE) / WHOLE**2
        for deal in daily
        for key, share in deal.wall.items()
    )
    return max(
        bite - free_wall / _FAMILIAR_WALL_FACTOR,
        mods.bite * (WHOLE - game.rules.maw.max_relief) / WHOLE**2,
    )


def _other_effects_in_days(deal: Deal, days_left: int) -> float:
    """Value a daily effect's goods and digging, and what it takes off the bite and familiarity."""
    lots = sum(_DAYS_PER_DAILY_LOT.get(key, 0) * one.lots for key, one in deal.gives.items())
    lots += _DAYS_FOR_DAILY_DIGGING * deal.digs_seconds * WHOLE // DAY
    return (lots + deal.bite_setback * days_left + deal.forgets * _DAYS_FOR_NO_FAMILIARITY) / WHOLE
