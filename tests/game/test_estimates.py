import pytest

from game.idle.estimates import WallEstimate
from game.lifecycle.manager import GameManager
from game.systems import walls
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
