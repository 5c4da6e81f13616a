"""Balance targets: the choice of relics matters, and each building and wall material has a use."""

from collections.abc import Iterator
from itertools import chain

from balance import building_value, relic_comparison, roster
from balance.results import Results
from balance.rows import Row, checklist_row, compare


def relics(results: Results) -> Iterator[Row]:
    days = compare(results[roster.DEVOTED], results[roster.WORST_RELICS])
    best, worst = results[roster.FOR_SOULS], results[roster.WORST_RELICS_FOR_SOULS]
    souls = compare(best, worst, "souls_saved")
    yield Row(
        "Best choice of relics against worst",
        "15% more days, or 50% more souls",
        f"days {days}; souls {souls}",
        days.gain >= 0.15 or souls.gain >= 0.5,
    )
    offers = results.measure(relic_comparison.compare_offers, *roster.relic_comparison_entries())
    yield from relic_comparison.judge(results.content, list(chain(*offers)))


def buildings_and_walls(results: Results) -> Iterator[Row]:
    content, devoted = results.content, results[roster.DEVOTED]
    useful = {key for key in roster.UNLOCKING_BUILDINGS if compare(results[key], devoted).gain < 0}
    entries = roster.building_value_entries(content)
    useful.update(*results.measure(building_value.useful_ids, *entries))
    walls = [key for key, material in content.materials.items() if material.wall_hp]
    for who, keys in (("Each building", list(content.buildings)), ("Each wall material", walls)):
        useless = [key for key in keys if key not in useful]
        yield checklist_row(who, "worth having at some point", len(keys), useless)
