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
    content, terrain = game.content, game.save.seeds.terrain
    # In blocks, so that a line works its sequence out once.
    key = _sequence(content, terrain, number // _BLOCK + 1)[number % _BLOCK]
    if day - rules.every_days < game.save.omens.first_day and not content.omens[key].chance:
        # A run that joins the sequence late begins with a chance too.
        chances = [one for one in _fitting(content, day) if content.omens[one].chance]
        following = omen_on(game, day + rules.every_days)
        return one_of(terrain, "omen:first", [k for k in chances if k != following] or [key])
    return key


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
        fitting = [key for key in _fitting(content, day) if number or omens[key].chance]
        fitting = [key for key in fitting if key not in met[-1:]] or fitting
        fewest = min(map(met.count, fitting))
        met.append(
            one_of(terrain, f"omen:{number}", [k for k in fitting if met.count(k) == fewest])
        )
    return tuple(met)


def _fitting(content: Content, day: int) -> list[str]:
    omens = content.omens.items()
    return [key for key, omen in omens if omen.from_day <= day <= (omen.until_day or day)]
