import pytest

from game.idle import forecast, moves, try_move
from game.idle.moves import Move, Verb
from game.idle.try_move import TimeGain
from game.lifecycle.manager import GameManager
from game.state.codec import SAVE
from game.systems.mine import digging
from game.units import DAY
from tests.support.games import act, away, retune, started, stock

STONE = Move(Verb.WALL, "stone", 20)


@pytest.fixture
def newcomer():
    game = started()
    stock(game, stone=20)
    game.save.maw.fronts[0].walk_seconds = 0
    GameManager(game).renew_forecast()
    return game


@pytest.fixture
def looks_ahead(monkeypatch):
    calls, run_ahead = [], forecast.run_ahead
    monkeypatch.setattr(forecast, "run_ahead", lambda copy: calls.append(copy) or run_ahead(copy))
    return calls


def test_a_gain_is_what_the_move_then_does_to_the_forecast(newcomer):
    before, death_at = SAVE.dump(newcomer.save), newcomer.save.forecast.death_at

    gain = try_move.time_gained(newcomer, STONE)

    assert SAVE.dump(newcomer.save) == before
    GameManager(newcomer).act(lambda game: moves.make(game, STONE))
    assert gain == TimeGain(newcomer.save.forecast.death_at - death_at)
    assert gain.seconds > 0


def test_a_move_that_would_be_refused_has_no_gain(newcomer):
    assert try_move.time_gained(newcomer, Move(Verb.WALL, "steel", 20)) is None


def test_nothing_is_told_of_what_lies_past_the_horizon(game):
    retune(game, rules={"time": {"forecast_days": 32}})
    stock(game, steel=300)
    game.save.maw.bite = 1_000
    game.save.maw.fronts[0].walk_seconds = 0
    GameManager(game).renew_forecast()
    ahead = game.save.forecast

    gain = try_move.time_gained(game, Move(Verb.WALL, "steel", 300))

    assert gain == TimeGain(ahead.horizon - ahead.death_at, at_least=True)


def test_a_second_look_does_not_pay_again_until_the_player_acts_or_time_passes(
    newcomer, looks_ahead
):
    def pays():
        looks_ahead.clear()
        try_move.time_gained(newcomer, STONE)
        return bool(looks_ahead)

    away(newcomer, 1)
    assert [pays(), pays()] == [True, False]

    away(newcomer, DAY)
    assert [pays(), pays()] == [True, False]

    act(newcomer, digging.plan)
    GameManager(newcomer).renew_forecast()
    assert pays()
