"""Hunger and the Maw can arrive in the same second."""

import pytest

from game.state.run import Cause
from game.systems.digger import death
from tests.support import games


@pytest.mark.parametrize(
    ("breaches", "is_gate_down", "has_heir"), [(2, True, False), (2, False, True), (1, True, True)]
)
def test_a_third_breach_ends_the_line_though_hunger_struck_first(breaches, is_gate_down, has_heir):
    game = games.started()
    game.save.maw.breaches = breaches
    if is_gate_down:
        game.save.maw.fronts[0].gate_hp = 0

    death.on_player_died(game, Cause.STARVATION_AWAY)

    assert death.has_heir(game) is has_heir
