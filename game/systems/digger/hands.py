"""Shifts, and the live clock that runs only while one is worked: weather and surges."""

from game.content.effects import Switch
from game.content.world import Weather
from game.core import Game
from game.draws import one_of
from game.refusals import Reason, Refusal
from game.systems.siege import maw
from game.units import ceil_div


def shifts(game: Game) -> int:
    return game.save.hands.shift_seconds // game.rules.shifts.regain_seconds


def seconds_until(game: Game, count: int) -> int:
    """Until the digger holds that many shifts."""
    return max(0, count * game.rules.shifts.regain_seconds - game.save.hands.shift_seconds)


def is_rested(game: Game) -> bool:
    return shifts(game) == game.rules.shifts.most


def rest(game: Game, seconds: int) -> None:
    hands, rules = game.save.hands, game.rules.shifts
    hands.shift_seconds = min(hands.shift_seconds + seconds, rules.most * rules.regain_seconds)


def require_shift(game: Game) -> None:
    if not shifts(game):
        raise Refusal(Reason.NO_SHIFTS, need=seconds_until(game, 1))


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
    mods = game.mods
    return maw.is_at_the_wall(game) and mods.bite > 0 and Switch.NO_SURGES not in mods.switches


def shifts_to_surge(game: Game) -> int:
    """Which of the shifts that the Maw sees from now will bring a surge: one is the next."""
    glare_left = game.rules.maw.surge_every_seconds - game.save.hands.glare_seconds
    return max(1, ceil_div(glare_left, game.rules.shifts.work_seconds))


def weather_id(game: Game) -> str:
    pool = [key for key, kind in game.content.weather.items() for _ in range(kind.weight)]
    spell = game.save.hands.live_seconds // game.rules.shifts.weather_seconds
    return one_of(game.save.seeds.luck, f"weather:{spell}", pool) if spell else pool[0]


def weather(game: Game) -> Weather:
    return game.content.weather[weather_id(game)]


def strip_rock(game: Game) -> None:
    game.save.hands.rocks -= 1
