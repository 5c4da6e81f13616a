"""That every relic, building and wall material earns its place."""

from collections.abc import Iterator
from itertools import chain

from game.balance import contests, roster, worth
from game.balance.results import Results
from game.balance.rows import Row, against


def relics(results: Results) -> Iterator[Row]:
    days = against(results[roster.DEVOTED], results[roster.PERVERSE])
    souls = against(results[roster.SAVIOUR], results[roster.PERVERSE_SAVIOUR], "souls_saved")
    yield Row(
        "Best choice of relics against worst",
        "15% more days, or 50% more souls",
        f"days {days}; souls {souls}",
        days.gain >= 0.15 or souls.gain >= 0.5,
    )
    offers = results.study(contests.held, *roster.antiquaries())
    yield from contests.judge(results.content, list(chain(*offers)))


def buildings_and_walls(results: Results) -> Iterator[Row]:
    content, devoted = results.content, results[roster.DEVOTED]
    proven = {key for key in roster.OPENERS if against(results[key], devoted).gain < 0}
    proven.update(*results.study(worth.proven, *roster.appraisers(content)))
    walls = [key for key, material in content.materials.items() if material.wall_hp]
    for who, keys in (("Each building", list(content.buildings)), ("Each wall material", walls)):
        missing = [key for key in keys if key not in proven]
        result = f"{len(keys) - len(missing)} of {len(keys)}"
        result += f", not {', '.join(missing)}" if missing else ""
        yield Row(who, "worth having at some point", result, not missing)
