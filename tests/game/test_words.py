"""What players type, and how spans of time are spelled for them."""

import pytest

from game.content import load_content
from game.durations import duration_text
from game.lookup import resolve
from game.refusals import Refusal

CONTENT = load_content()


@pytest.mark.parametrize("typed", ["Iron Ore", "iron_ore", " iron  ore ", "IRON-ORE"])
def test_a_name_is_understood_however_it_is_typed(typed):
    assert resolve(typed, CONTENT.materials) == "iron_ore"


@pytest.mark.parametrize(
    "table", ["materials", "recipes", "buildings", "forage", "perks", "looks", "callings"]
)
def test_every_name_that_is_shown_can_be_typed_back(table):
    entries = getattr(CONTENT, table)

    assert [resolve(entry.name, entries) for entry in entries.values()] == list(entries)


@pytest.mark.parametrize(
    ("typed", "hint"), [("limstone", "limestone"), ("", ""), ("?" * 9_999, "")]
)
def test_a_near_miss_suggests_the_match_and_nonsense_suggests_nothing(typed, hint):
    with pytest.raises(Refusal) as refused:
        resolve(typed, CONTENT.materials)

    assert (refused.value.subject, refused.value.hint) == (typed[:100], hint)


@pytest.mark.parametrize(
    ("seconds", "spelled"),
    [
        (-5, "0 s"),
        (59, "59 s"),
        (119, "1 min"),
        (3_659, "1 h"),
        (3_660, "1 h 1 m"),
        (90_000, "1 d 1 h"),
    ],
)
def test_a_span_is_spelled_in_its_two_largest_units(seconds, spelled):
    assert duration_text(seconds) == spelled
