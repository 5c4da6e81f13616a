import pytest

from game.idle.estimates import WallEstimate
from game.lifecycle.manager import GameManager
from game.systems.siege import walls
from game.units import DAY
from tests.support import games


@pytest.mark.parametrize("blocks", [2, 10, 40])
def test_the_price_of_wall_is_near_what_it_buys_although_the_maw_grows(blocks):
    content = games.tuned(rules={"supplies": {"digger_drain": 1}, "time": {"forecast_days": 60}})
    game = games.started(content=content)
    games.stock(game, stone=blocks)
    manager = GameManager(game)
    manager.renew_forecast()
    before = game.save.forecast.death_at
    estimate = WallEstimate(game, game.save.maw.fronts[0]).seconds("stone", blocks)

    manager.act(walls.raise_wall)

    assert estimate == pytest.approx(game.save.forecast.death_at - before, rel=0.2)


@pytest.mark.parametrize(("days_behind", "blocks"), [(0, 6), (5, 9)])
def test_the_price_of_wall_allows_for_a_maw_that_is_making_up_a_setback(game, days_behind, blocks):
    """Three days' bites are 100, 200 and 300 HP, or 100, 300 and 500 at double speed."""
    maw = {"daily_bite": 100, "learning": 0}
    games.retune(game, rules={"maw": maw}, materials={"stone": {"wall_hp": 100}})
    game.save.maw.bite, game.save.maw.days_behind = 100, days_behind
    game.save.forecast.death_at = game.save.clock.seconds

    assert WallEstimate(game, game.save.maw.fronts[0]).seconds("stone", blocks) == 3 * DAY
