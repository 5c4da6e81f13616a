"""Which omen comes when. It follows from the terrain's seed alone, so a Harrow shares it."""

from dataclasses import dataclass
from functools import lru_cache

from game.content import Content
from game.core import Game
from game.draws import one_of


@dataclass(frozen=True, slots=True)
class Foretold:
    day: int
    id: str


def omen_on(game: Game, day: int) -> str | None:
    """The omen that begins at the dawn of that day."""
    rules = game.rules.omens
    number, spare = divmod(day - rules.first_day, rules.every_days)
    if spare or number < 0 or day < game.save.omens.first_day:
        return None
    # In blocks, so that a line works its sequence out once.
    return _sequence(game.content, game.save.seeds.terrain, number // _BLOCK + 1)[number % _BLOCK]


def known(game: Game) -> list[Foretold]:
    """That of the open trial, and each other that the forecast counts. Soonest first."""
    trial, today = game.save.omens.trial, game.run.days_survived
    after = max(today + lead_days(game), trial.day if trial else 0)
    days = range(after + 1, today + game.rules.time.forecast_days + 1)
    later = [Foretold(day, key) for day in days if (key := omen_on(game, day))]
    return [Foretold(trial.day, trial.id), *later] if trial else later


def lead_days(game: Game) -> int:
    """From the opening of a trial to the start of its omen."""
    return game.rules.omens.every_days - game.rules.omens.days


_BLOCK = 32


@lru_cache(maxsize=4096)
def _sequence(content: Content, terrain: int, block: int) -> tuple[str, ...]:
    """Of those that suit the day, one that has come least often. The first is a chance.

    The order starts afresh with each block, which is longer than any line.
    """
    rules, omens, met = content.rules.omens, content.omens, list[str]()
    for number in range((block - 1) * _BLOCK, block * _BLOCK):
        day = rules.first_day + number * rules.every_days
        fitting = [
            key
            for key, omen in omens.items()
            if omen.from_day <= day <= (omen.until_day or day) and (number or omen.chance)
        ]
        fitting = [key for key in fitting if key not in met[-1:]] or fitting
        fewest = min(map(met.count, fitting))
        met.append(
            one_of(terrain, f"omen:{number}", [k for k in fitting if met.count(k) == fewest])
        )
    return tuple(met)
