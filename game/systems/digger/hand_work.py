"""Shifts: the digger's energy for work by hand, regained over time and saved as seconds of rest.

The weather follows `live_seconds`, the total time worked. Work while the Maw (the monster) is at
the wall adds to `glare_seconds`, and every few shifts provokes a surge: an extra bite of the wall.
"""

from game.content.effects import Switch
from game.content.world import Weather
from game.core import Game
from game.refusals import Reason, Refusal
from game.seeded_random import one_of
from game.systems.siege import maw
from game.units import ceil_div


def shifts_left(game: Game) -> int:
    return game.save.hands.shift_seconds // game.rules.shifts.regain_seconds


def seconds_until(game: Game, count: int) -> int:
    """Return the time until the digger has `count` shifts."""
    return max(0, count * game.rules.shifts.regain_seconds - game.save.hands.shift_seconds)


def is_rested(game: Game) -> bool:
    return shifts_left(game) == game.rules.shifts.max_saved


def rest(game: Game, seconds: int) -> None:
    hands, rules = game.save.hands, game.rules.shifts
    hands.shift_seconds = min(hands.shift_seconds + seconds, rules.max_saved * rules.regain_seconds)


def require_shifts(game: Game, count: int = 1) -> None:
    if shifts_left(game) < count:
        raise Refusal(Reason.NO_SHIFTS, need=seconds_until(game, count))


def spend_shift(game: Game) -> None:
    hands, rules = game.save.hands, game.rules.shifts
    hands.shift_seconds -= rules.regain_seconds
    hands.live_seconds += rules.work_seconds
    if not draws_surges(game):
        return
    if shifts_to_surge(game) == 1:
        hands.glare_seconds = 0
        maw.surge(game)
    else:
        hands.glare_seconds += rules.work_seconds


def draws_surges(game: Game) -> bool:
    """Whether shifts worked now count towards a surge."""
    mods = game.mods
    return maw.is_at_the_wall(game) and mods.bite > 0 and Switch.NO_SURGES not in mods.switches


def shifts_to_surge(game: Game) -> int:
    """Return how many more shifts will provoke a surge. 1 means that the next one will."""
    seconds_left = game.rules.maw.surge_every_seconds - game.save.hands.glare_seconds
    return max(1, ceil_div(seconds_left, game.rules.shifts.work_seconds))


def weather_id(game: Game) -> str:
    pool = [key for key, kind in game.content.weather.items() for _ in range(kind.weight)]
    # The weather is drawn anew for each period of work. A run starts with the table's first.
    period = game.save.hands.live_seconds // game.rules.shifts.weather_seconds
    return one_of(game.save.seeds.luck, f"weather:{period}", pool) if period else pool[0]


def weather(game: Game) -> Weather:
    return game.content.weather[weather_id(game)]
