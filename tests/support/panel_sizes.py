"""The /status screens (panels) that scripted players would see, and measures of their size."""

from collections.abc import Iterator

from balance.casual import Casual
from balance.playthrough import LAST_DAY, REAL_DAY, Player, Playthrough
from bot.screens.home.panel import after_routine, panel
from bot.screens.kit import line_budget
from bot.screens.kit.screen import Screen
from bot.screens.line import death
from bot.turns.turn import Turn
from game.content import load_content
from game.idle import offers
from game.lifecycle import carry_on, handing_on
from game.lifecycle.manager import GameManager
from game.state.summary import Summary
from game.systems.digger.death import has_heir, line_has_ended
from tests.support.games import clone

_LAPSE_EVERY_DAYS = 20


class Fitful(Casual):
    """A player who regularly stays away long enough to die, so that deaths and heirs occur."""

    def next_visit(self, play: Playthrough) -> int:
        is_lapse = play.game.run.days_survived % _LAPSE_EVERY_DAYS >= _LAPSE_EVERY_DAYS - 3
        return play.now + 7 * REAL_DAY if is_lapse else super().next_visit(play)


def characters(screen: Screen) -> int:
    (shown,) = screen.embeds
    return line_budget.visible_length(f"{shown.title}{shown.description}")


def lines(screen: Screen) -> int:
    """Count the lines under the title, blank ones included."""
    return len((screen.embeds[0].description or "").splitlines())


def buttons(screen: Screen) -> int:
    return sum(len(row) for row in screen.rows if isinstance(row, list | tuple))


def panels(player: Player, seed: int, days: int = LAST_DAY) -> Iterator[tuple[str, Screen]]:
    """Yield (kind, screen) for each visit's panel, and for the one after its first button."""
    play = Playthrough(player, seed, load_content())
    while play.game.run.days_survived < days and not play.is_over:
        play.stay_away()
        play.manager.renew_stale_forecast()
        yield from _visit(GameManager(clone(play.game)))
        play.visit()


def _visit(manager: GameManager) -> Iterator[tuple[str, Screen]]:
    game = manager.game
    before = game.save.forecast

    def turn(result: object, summary: Summary) -> Turn[object]:
        return Turn(1, game, result, before, 0, 0, summary)

    def shown(turn: Turn[object], did: str = "") -> Screen:
        return panel(turn, did, with_picture=False)

    kind = "ending" if line_has_ended(game) else "death" if game.run.is_dead else "visit"
    yield kind, shown(turn(None, manager.take_summary()))
    if game.run.is_dead or handing_on.is_advised(game):
        if has_heir(game):
            action = carry_on.continue_as_relative if game.run.is_dead else handing_on.hand_on
            heir = manager.act(action)
            yield "heir", shown(done := turn(heir, Summary()), death.succession_text(done, heir))
    elif first := offers.first_routine(game):
        done = turn(manager.act(lambda game: offers.accept(game, first)), manager.take_summary())
        yield "press", after_routine(done, first, with_picture=False)
