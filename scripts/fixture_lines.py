"""Games (lines) for a release's fixture, each played by a script up to a wanted state."""

from collections.abc import Callable, Iterator
from functools import partial

from balance.casual import Absent
from balance.devoted import Devoted
from balance.playthrough import Player, Playthrough
from balance.strategies.refuge import PLANNED_DAY
from game.content import Content
from game.core import Game
from game.lifecycle import carry_on, ending
from game.lifecycle.manager import GameManager
from game.systems.digger import death
from game.systems.mine import rooms
from game.systems.omens import answers

SEEDS = range(1, 60)
DEVOTED = Devoted(visit_hours=(0, 12))
SAVIOUR = Devoted(visit_hours=(0, 12), evacuation_day=PLANNED_DAY)

Wanted = Callable[[Game], object]


def played_lines(content: Content) -> dict[str, Game]:
    """Return games by the name of the player who gets each. Their seeds, and so ids, differ."""
    play = partial(_play_until, content, iter(SEEDS))
    lines = {
        "winner": play(DEVOTED, partial(_has_an_omen_scoring, range(80, 200))),
        "private": play(DEVOTED, partial(_has_an_omen_scoring, range(20, 50))),
        "young": play(DEVOTED, _is_in_first_omen),
        "fossil": play(DEVOTED, _fires_glass_under_the_fossil),
        "mourner": play(DEVOTED, _has_died),
        "saviour": play(SAVIOUR, _is_filling_the_refuge),
        "scattered": play(Absent(), _has_scattered),
        "door": play(SAVIOUR, _has_the_last_choice),
    }
    lines["mourner"] = _after(lines["mourner"], carry_on.continue_as_relative)
    for key in (key for key, entry in content.endings.items() if entry.choice):
        lines[key] = _after(play(SAVIOUR, _has_the_last_choice), partial(ending.choose, ending=key))
    return lines


def _play_until(content: Content, seeds: Iterator[int], player: Player, wanted: Wanted) -> Game:
    """Return the first game that satisfies `wanted`, just before or just after a visit."""
    for seed in seeds:
        play = Playthrough(player, seed, content)
        while not play.is_over:
            for step in play.stay_away, play.visit:
                step()
                if wanted(play.game):
                    return play.game
    raise SystemExit(f"No scripted line meets {wanted}.")


def _after(game: Game, action: Callable[[Game], object]) -> Game:
    GameManager(game).act(action)
    return game


def _has_an_omen_scoring(percents: range, game: Game) -> bool:
    return game.run.days_survived > 20 and answers.score(game) in percents


def _is_in_first_omen(game: Game) -> bool:
    omens = game.save.omens
    return bool(omens.current and omens.current.done and not omens.met)


def _fires_glass_under_the_fossil(game: Game) -> bool:
    has_fossil = "stubborn_fossil" in game.save.relics.kept.values()
    return has_fossil and _is_on_order(game, "glass")


def _is_on_order(game: Game, recipe: str) -> bool:
    order = game.save.crafts_underway.get(recipe)
    return bool(order and order.batches > 3 and not game.run.is_dead)


def _has_died(game: Game) -> bool:
    return game.run.is_dead and death.has_heir(game)


def _is_filling_the_refuge(game: Game) -> bool:
    refuge = game.save.refuge
    return bool(refuge.cutting and refuge.souls > 100 and refuge.seals_at_breach)


def _has_scattered(game: Game) -> bool:
    return game.run.ending == "scattered"


def _has_the_last_choice(game: Game) -> bool:
    return game.run.ending == "sealed" and rooms.all_opened(game)
