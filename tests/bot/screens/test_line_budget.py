"""The panel keeps to its budget, and gives the room to what matters most."""

from statistics import median

import pytest

from balance.casual import Casual
from balance.devoted import Devoted
from bot.routes.navigation import Help
from bot.screens.home import panel_lines
from bot.screens.home.panel import panel
from bot.screens.kit import icons, line_budget
from bot.screens.kit.line_budget import PanelLine, Priority, Section
from bot.screens.kit.screen import Button
from bot.turns.turn import Turn
from tests.support import games
from tests.support.panel_sizes import buttons, characters, lines, panels


@pytest.mark.parametrize("player", [Casual(), Devoted()], ids=["casual", "devoted"])
def test_only_returns_take_a_panel_past_600_characters_and_nothing_past_8_buttons(player):
    seen = [shown for _, shown in panels(player, seed=1, days=30)]

    assert len(seen) > 20
    assert median(map(characters, seen)) <= 600
    assert max(map(buttons, seen)) <= 8
    for screen in seen:
        first = screen.embeds[0].description.partition("\n\n")[0]
        returns = line_budget.visible_length(first) if "While you were away" in first else 0
        assert characters(screen) - returns <= 600


def test_returns_and_stakes_are_never_cut_and_invitations_get_what_room_is_left():
    told = [PanelLine(Priority.ESSENTIAL, "x" * 200, section=Section.HEADLINE) for _ in range(4)]
    invitation = PanelLine(Priority.NEXT_STEP, "y" * 100)

    assert line_budget.select([invitation, *told]) == told
    assert line_budget.select([invitation, *told[:2]]) == [invitation, *told[:2]]


def test_the_budget_holds_however_many_features_want_room_and_the_gravest_gets_it(monkeypatch):
    def crowd(_):
        for number in range(30):
            yield PanelLine(Priority.NOTABLE, f"Matter {number} would like a line on the panel.")
        yield PanelLine(Priority.ESSENTIAL, "The last to ask is the gravest.")
        yield PanelLine(Priority.ROUTINE, "x" * 200, [Button("Unexplained", Help())])

    monkeypatch.setattr(panel_lines, "LINE_SOURCES", (*panel_lines.LINE_SOURCES, crowd))
    game = games.late()
    turn = Turn(1, game, None, game.save.forecast, 0, 0)

    screen = panel(turn, with_picture=False)

    (shown,) = screen.embeds
    assert characters(screen) <= 600
    assert lines(screen) <= 12
    assert "the gravest" in shown.description
    assert "xxx" not in shown.description
    assert "Unexplained" not in [button.label for row in screen.rows[:2] for button in row]


def test_only_the_two_best_headlines_lead_and_the_graver_first():
    ranks = (Priority.NOTABLE, Priority.PRESSING, Priority.ROUTINE, Priority.ESSENTIAL)
    news = [PanelLine(rank, rank.name, section=Section.HEADLINE) for rank in ranks]

    assert line_budget.paragraphs(line_budget.select(news)) == ["ESSENTIAL\nPRESSING"]


def test_markup_takes_no_room_and_a_timestamp_takes_what_it_shows():
    assert line_budget.visible_length(r"**a\*b** *c* " + icons.beside("stone", "")) == len(
        "a*b c ."
    )
    assert line_budget.visible_length("<t:1700000000:R>") == len("in 14 hours")
