from game.idle.forecast import look_ahead
from game.lifecycle.manager import GameManager
from game.units import HOUR
from tests.support.games import started


def a_while_after_an_action():
    manager = GameManager(started())
    manager.act(lambda _: None)
    manager.catch_up(HOUR)
    return manager


def name_me(game):
    game.profile.settings.named_globally = True


def test_a_change_of_settings_keeps_the_forecast_which_is_still_exact():
    manager = a_while_after_an_action()
    game, made = manager.game, manager.game.save.forecast

    manager.change_settings(name_me)

    assert game.profile.settings.named_globally
    assert game.save.forecast is made
    assert made.death_at == look_ahead(game).death_at


def test_the_forecast_is_renewed_if_a_level_is_gained_as_the_settings_change():
    manager = a_while_after_an_action()
    game = manager.game
    game.run.skills["digging"] = game.rules.skills.node_xp[0]

    manager.change_settings(name_me)

    assert game.save.training.nodes["digging"] == 1
    assert game.save.forecast == look_ahead(game)
