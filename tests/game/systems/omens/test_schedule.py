"""Which omen comes when."""

import pytest

from game.systems.omens import schedule
from tests.support import games


@pytest.mark.parametrize("joins_on", [18, 45, 95])
def test_a_run_older_than_omens_meets_a_chance_first_and_then_what_its_harrow_does(joins_on):
    days = range(joins_on, joins_on + 40)
    for seed in range(12):
        game = games.started(seed)
        shared = [key for day in days if (key := schedule.omen_on(game, day))]
        game.save.omens.first_day = joins_on

        first, *later = [key for day in days if (key := schedule.omen_on(game, day))]

        assert game.content.omens[first].is_helpful
        assert later == shared[1:]
        assert first != later[0]
