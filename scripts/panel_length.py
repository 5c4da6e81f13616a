"""The median and the longest panel over scripted lines, in visible characters, lines and buttons.

python -m scripts.panel_length [--seeds N] [--show]
"""

from collections.abc import Iterator
from copy import deepcopy
from statistics import median

import typer

from bot.screens.home.panel import panel
from bot.screens.kit import matters, results
from bot.screens.kit.screen import Screen
from bot.screens.line import death
from bot.turns.turn import Turn
from game.balance.casual import Casual
from game.balance.devoted import Devoted
from game.balance.playthrough import LAST_DAY, REAL_DAY, Player, Playthrough
from game.content import load_content
from game.core import Game
from game.idle import moves
from game.idle.suggestions import suggest
from game.lifecycle import carry_on, handing_on
from game.lifecycle.manager import GameManager
from game.state.codec import copy_run
from game.state.summary import Summary
from game.systems.digger.death import has_heir, line_has_ended

_LAPSE_EVERY_DAYS = 20


class Fitful(Casual):
    """Stays away long enough to fall, so that there are deaths and heirs to measure."""

    def next_visit(self, play: Playthrough) -> int:
        is_lapse = play.game.run.days_survived % _LAPSE_EVERY_DAYS >= _LAPSE_EVERY_DAYS - 3
        return play.now + 7 * REAL_DAY if is_lapse else super().next_visit(play)


def characters(screen: Screen) -> int:
    (shown,) = screen.embeds
    return matters.visible(f"{shown.title}{shown.description}")


def lines(screen: Screen) -> int:
    """Under the title, with the gaps between paragraphs."""
    return len((screen.embeds[0].description or "").splitlines())


def buttons(screen: Screen) -> int:
    return sum(len(row) for row in screen.rows if isinstance(row, list | tuple))


def panels(player: Player, seed: int, days: int = LAST_DAY) -> Iterator[tuple[str, Screen]]:
    """What `/status` shows at each visit, and what its first button then leads to."""
    play = Playthrough(player, seed, load_content())
    while play.game.run.days_survived < days and not play.is_over:
        play.stay_away()
        play.manager.look()
        game = play.game
        yield from _visit(
            GameManager(Game(copy_run(game.save), deepcopy(game.profile), game.content))
        )
        play.visit()


def _visit(manager: GameManager) -> Iterator[tuple[str, Screen]]:
    game = manager.game
    before = game.save.forecast

    def turn(result: object, summary: Summary) -> Turn[object]:
        return Turn(1, game, result, before, 0, 0, summary)

    def shown(turn: Turn[object], did: str = "") -> Screen:
        return panel(turn, did, pictured=False)

    kind = "ending" if line_has_ended(game) else "death" if game.run.is_dead else "visit"
    yield kind, shown(turn(None, manager.take_summary()))
    if game.run.is_dead or handing_on.is_due(game):
        if has_heir(game):
            heir = manager.act(
                carry_on.continue_as_relative if game.run.is_dead else handing_on.hand_on
            )
            yield "heir", shown(done := turn(heir, Summary()), death.succession(done, heir))
    elif idea := next(filter(None, suggest(game)), None):
        done = turn(manager.act(lambda game: moves.make(game, idea.move)), manager.take_summary())
        yield "press", shown(done, results.of_move(done, idea.move))


def main(seeds: int = 3, *, show: bool = False) -> None:
    print("Median/longest.\nplayer    panel  count characters   lines buttons")
    players = {"casual": Casual(), "devoted": Devoted(), "fitful": Fitful()}
    for name, player in players.items():
        seen = [each for seed in range(seeds) for each in panels(player, seed)]
        for kind in ("visit", "press", "heir", "death", "ending"):
            if found := sorted((shown for of, shown in seen if of == kind), key=characters):
                sizes = ([*map(size, found)] for size in (characters, lines, buttons))
                told = [f"{median(each):.0f}/{max(each)}" for each in sizes]
                print(f"{name:9} {kind:6} {len(found):5} {told[0]:>10} {told[1]:>7} {told[2]:>7}")
                for screen in (found[len(found) // 2], found[-1]) if show else ():
                    print(f"\n{screen.embeds[0].title}\n{screen.embeds[0].description}\n")


if __name__ == "__main__":
    typer.run(main)
