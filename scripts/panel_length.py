"""The median and the longest panel over scripted lines, in visible characters and in lines.

python -m scripts.panel_length [--seeds N] [--show]
"""

from collections.abc import Iterator
from copy import deepcopy
from statistics import median

import typer
from discord import Embed

from bot.screens.home.panel import panel
from bot.screens.kit import matters, results
from bot.screens.line import death
from bot.turns.turn import Turn
from game.balance.casual import Casual
from game.balance.devoted import Devoted
from game.balance.playthrough import LAST_DAY, Player, Playthrough
from game.content import load_content
from game.core import Game
from game.idle import moves
from game.idle.suggestions import suggest
from game.lifecycle import carry_on
from game.lifecycle.manager import GameManager
from game.state.codec import copy_run
from game.state.summary import Summary
from game.systems.digger.death import has_heir


def characters(shown: Embed) -> int:
    return matters.visible(f"{shown.title}{shown.description}")


def lines(shown: Embed) -> int:
    """Under the title, with the gaps between paragraphs."""
    return len((shown.description or "").splitlines())


def panels(player: Player, seed: int, days: int = LAST_DAY) -> Iterator[tuple[str, Embed]]:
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


def _visit(manager: GameManager) -> Iterator[tuple[str, Embed]]:
    game = manager.game
    before = game.save.forecast

    def turn(result: object, summary: Summary) -> Turn[object]:
        return Turn(1, game, result, before, 0, 0, summary)

    def shown(turn: Turn[object], did: str = "") -> Embed:
        return panel(turn, did, pictured=False).embeds[0]

    yield "death" if game.run.is_dead else "visit", shown(turn(None, manager.take_summary()))
    if game.run.is_dead:
        if has_heir(game):
            heir = manager.act(carry_on.continue_as_relative)
            yield "heir", shown(done := turn(heir, Summary()), death.succession(done, heir))
    elif idea := next(filter(None, suggest(game)), None):
        done = turn(manager.act(lambda game: moves.make(game, idea.move)), manager.take_summary())
        yield "press", shown(done, results.of_move(done, idea.move))


def main(seeds: int = 3, *, show: bool = False) -> None:
    print("player   panel  count   characters: median longest   lines: median longest")
    for name, player in (("casual", Casual()), ("devoted", Devoted())):
        seen = [each for seed in range(seeds) for each in panels(player, seed)]
        for kind in ("visit", "press", "heir", "death"):
            if found := sorted((shown for of, shown in seen if of == kind), key=characters):
                sizes, heights = [*map(characters, found)], [*map(lines, found)]
                print(
                    f"{name:8} {kind:6} {len(found):5} {median(sizes):20.0f} {max(sizes):7} "
                    f"{median(heights):15.0f} {max(heights):7}"
                )
                for shown in (found[len(found) // 2], found[-1]) if show else ():
                    print(f"\n{shown.title}\n{shown.description}\n")


if __name__ == "__main__":
    typer.run(main)
