import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.clock import HOUR_MS
from bot.turns.grace import delay_for_outages, delay_for_update, grace_of
from db.uptime import Outage

GRACE = 12 * HOUR_MS


@pytest.mark.parametrize(
    ("left", "outage", "left_afterwards"),
    [(20, 72, 12), (5, 72, 5), (100, 72, 28), (13, 1, 12)],
)
def test_an_outage_counts_until_twelve_hours_are_left(left, outage, left_afterwards):
    delay = delay_for_outages(left * HOUR_MS, [Outage(0, outage * HOUR_MS)], since=0, grace=GRACE)
    assert left * HOUR_MS + delay - outage * HOUR_MS == left_afterwards * HOUR_MS


def test_a_death_before_the_outage_stands():
    assert delay_for_outages(HOUR_MS, [Outage(2 * HOUR_MS, 9 * HOUR_MS)], since=0, grace=GRACE) == 0


def test_the_part_of_an_outage_before_the_last_turn_is_not_held():
    assert (
        delay_for_outages(6 * HOUR_MS, [Outage(0, 9 * HOUR_MS)], 4 * HOUR_MS, GRACE) == 5 * HOUR_MS
    )


@settings(derandomize=True, max_examples=100)
@given(st.integers(1, 200), st.lists(st.integers(0, 300), unique=True, max_size=10))
def test_nobody_ever_dies_during_an_outage(life, marks):
    hours = sorted(mark * HOUR_MS for mark in marks)
    outages = [Outage(*pair) for pair in zip(hours[::2], hours[1::2], strict=False)]

    death_at = life * HOUR_MS + delay_for_outages(life * HOUR_MS, outages, since=0, grace=GRACE)

    assert not any(gap.began_at < death_at <= gap.ended_at for gap in outages)


@pytest.mark.parametrize(
    ("promised", "by_new_rules", "left"),
    [(40, 1, 12), (None, -5, 12), (3, 1, 3), (3, 30, 30), (-2, -5, -2)],
)
def test_an_update_leaves_twelve_hours_or_what_was_promised(promised, by_new_rules, left):
    delay = delay_for_update(by_new_rules * HOUR_MS, promised and promised * HOUR_MS, 0, GRACE)
    assert by_new_rules * HOUR_MS + delay == left * HOUR_MS


def test_the_grace_is_spread_over_two_hours_past_the_twelve():
    graces = sorted(grace_of((1 << 60) + (number << 22)) for number in range(200))

    assert 12 * HOUR_MS <= graces[0] < 12.1 * HOUR_MS
    assert 13.9 * HOUR_MS < graces[-1] <= 14 * HOUR_MS
    assert len(set(graces)) > 190
