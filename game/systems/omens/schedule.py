"""The schedule of omens: events that change the rules for a few days, at regular intervals.

It depends on the terrain's seed, so players on the same map get the same omens. Each can be
answered from the end of the one before it. A save from before omens existed joins the sequence
late, at `save.omens.first_day`.
"""

from dataclasses import dataclass
from functools import lru_cache

from game.content import Content
from game.core import Game
from game.seeded_random import one_of
from game.units import DAY

_PAGE_SIZE = 32  # Omens are drawn and cached this many at a time. One page outlasts a run.


@dataclass(frozen=True, slots=True)
class ScheduledOmen:
    day: int  # on which it begins
    id: str


def omen_on(game: Game, day: int) -> str | None:
    """Return the omen that begins at the dawn of that day, if any."""
    rules = game.rules.omens
    number, days_past = divmod(day - rules.first_day, rules.every_days)
    if days_past or number < 0 or day < game.save.omens.first_day:
        return None
    content, terrain_seed = game.content, game.save.seeds.terrain
    key = _sequence(content, terrain_seed, number // _PAGE_SIZE)[number % _PAGE_SIZE]
    if day - rules.every_days < game.save.omens.first_day and not content.omens[key].is_helpful:
        # A run that joins the sequence late also begins with a helpful omen.
        helpful = [one for one in _allowed_on(content, day) if content.omens[one].is_helpful]
        following = omen_on(game, day + rules.every_days)
        return one_of(terrain_seed, "omen:first", [k for k in helpful if k != following] or [key])
    return key


def upcoming(game: Game) -> list[ScheduledOmen]:
    """Return the current omen and the later ones that are near, soonest first."""
    return _within(game, game.rules.time.near_days)


def in_forecast(game: Game) -> list[ScheduledOmen]:
    """Return the omens of `upcoming`, and any later ones that begin before the forecast ends."""
    forecast, clock = game.save.forecast, game.save.clock
    end = forecast.horizon if forecast.death_at is None else forecast.death_at
    dawns = (end - clock.seconds + clock.day_seconds) // DAY
    return _within(game, max(dawns, game.rules.time.near_days))


def _within(game: Game, dawns: int) -> list[ScheduledOmen]:
    current, today = game.save.omens.current, game.run.days_survived
    after = max(today + lead_days(game), current.day if current else 0)
    days = range(after + 1, today + dawns + 1)
    later = [ScheduledOmen(day, key) for day in days if (key := omen_on(game, day))]
    return [ScheduledOmen(current.day, current.id), *later] if current else later


def lead_days(game: Game) -> int:
    """Return the days for which an omen can be answered before it begins."""
    return game.rules.omens.every_days - game.rules.omens.days


@lru_cache(maxsize=4096)
def _sequence(content: Content, terrain_seed: int, page: int) -> tuple[str, ...]:
    """Draw a page of omens, each from those drawn least so far. A run's first one is helpful."""
    rules, omens, drawn = content.rules.omens, content.omens, list[str]()
    for number in range(page * _PAGE_SIZE, (page + 1) * _PAGE_SIZE):
        day = rules.first_day + number * rules.every_days
        allowed = [key for key in _allowed_on(content, day) if number or omens[key].is_helpful]
        allowed = [key for key in allowed if key not in drawn[-1:]] or allowed
        fewest = min(map(drawn.count, allowed))
        rarest = [key for key in allowed if drawn.count(key) == fewest]
        drawn.append(one_of(terrain_seed, f"omen:{number}", rarest))
    return tuple(drawn)


def _allowed_on(content: Content, day: int) -> list[str]:
    omens = content.omens.items()
    return [key for key, omen in omens if omen.from_day <= day <= (omen.until_day or day)]
