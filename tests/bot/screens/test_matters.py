"""The panel keeps to its budget, and gives the room to what matters most."""

import pytest

from bot.routes.places import Help
from bot.screens.home import affairs
from bot.screens.home.panel import panel
from bot.screens.kit import icons, matters
from bot.screens.kit.matters import Matter, Part, Rank
from bot.screens.kit.screen import Button
from bot.turns.turn import Turn
from game.balance.casual import Casual
from game.balance.devoted import Devoted
from game.lifecycle.manager import GameManager
from game.units import HOUR
from scripts.panel_length import characters, lines, panels
from tests.support import games


@pytest.mark.parametrize("player", [Casual(), Devoted()], ids=["casual", "devoted"])
def test_no_visit_or_press_makes_a_panel_of_over_600_characters_or_12_lines(player):
    seen = [shown for kind, shown in panels(player, seed=1, days=30) if kind in ("visit", "press")]

    assert len(seen) > 20
    assert max(map(characters, seen)) <= 600
    assert max(map(lines, seen)) <= 12


def test_the_budget_holds_however_many_features_want_room_and_the_gravest_gets_it(monkeypatch):
    def crowd(_):
        for number in range(30):
            yield Matter(Rank.NOTABLE, f"Matter {number} would like a line on the panel.")
        yield Matter(Rank.GRAVE, "The last to ask is the gravest.")
        yield Matter(Rank.ROUTINE, "x" * 200, [Button("Offered anyway", Help())])

    monkeypatch.setattr(affairs, "AFFAIRS", (*affairs.AFFAIRS, crowd))
    manager = GameManager(game := games.late())
    manager.catch_up(8 * HOUR)
    turn = Turn(1, game, None, game.save.forecast, 0, 0, manager.take_summary())

    screen = panel(turn, pictured=False)

    (shown,) = screen.embeds
    assert characters(shown) <= 600
    assert lines(shown) <= 12
    assert "the gravest" in shown.description
    assert "xxx" not in shown.description
    assert "Offered anyway" in [button.label for row in screen.rows[:2] for button in row]


def test_only_the_two_best_headlines_lead_and_the_graver_first():
    ranks = (Rank.NOTABLE, Rank.PRESSING, Rank.ROUTINE, Rank.GRAVE)
    news = [Matter(rank, rank.name, part=Part.HEADLINE) for rank in ranks]

    assert matters.written(matters.chosen(news)) == ["GRAVE\nPRESSING"]


def test_markup_takes_no_room_and_a_timestamp_takes_what_it_shows():
    assert matters.visible(r"**a\*b** *c* " + icons.beside("stone", "")) == len("a*b c .")
    assert matters.visible("<t:1700000000:R>") == len("in 14 hours")
