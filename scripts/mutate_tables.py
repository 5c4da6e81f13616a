"""Make each value in the content tables absurd, and report any that loads and then crashes.

Usage: python -m scripts.mutate_tables [PREFIX ...], as in `picks` or `rules.maw`.
"""

import inspect
import pickle
import pkgutil
import signal
import sys
import tomllib
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from importlib import import_module
from random import Random
from typing import Any

from pydantic import TypeAdapter, ValidationError

import bot.screens
from bot.screens.help.context import HelpContext
from bot.screens.help.page import TOPICS, help_page
from bot.screens.work.machines import building_page
from bot.screens.work.workshop import recipe_page
from bot.turns.turn import Turn
from game.content import TABLES, Content
from game.content.checks import problems
from game.core import Game
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.id_repair import repair_ids
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.codec import SAVE
from game.state.copying import copy_record
from game.units import DAY
from tests.support import games
from tests.support.random_actions import random_action

Path = tuple[str | int, ...]

CPU_SECONDS = 1.5
CONTENT = TypeAdapter(Content)
SKIPPED_SCREENS = {"death_screen", "page"}  # These need a death, or an open tale.


def absurd_values(node: object, path: Path = ()) -> Iterator[tuple[Path, list[object]]]:
    if type(node) is int:
        yield path, [0, 1, node + 1, node * 5, 10**6, *([-(10**6)] if "effects" in path else [])]
    elif isinstance(node, dict | list):
        yield path, [type(node)()]
        for key in node if isinstance(node, dict) else range(len(node)):
            yield from absurd_values(node[key], (*path, key))
    elif isinstance(node, str):
        yield path, [node + " {blank}"] if "{" in node else []


def mutants(tables: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield (description, tables). A field changes in all entries at once, then in one alone."""
    kinds: dict[Path, list[tuple[Path, list[object]]]] = {}
    for path, values in list(absurd_values(tables))[1:]:
        kind = path[:3] if path[0] in ("rules", "words") else (path[0], *path[2:3])
        if values:
            kinds.setdefault((*kind, len(path), len(values)), []).append((path, values))
    for places in kinds.values():
        for choice in range(len(places[0][1])):
            for some in [places, places[-1:]][: len(places)]:
                mutant = pickle.loads(pickle.dumps(tables))
                for (*parents, key), values in some:
                    node = mutant
                    for parent in parents:
                        node = node[parent]
                    node[key] = values[choice]
                every = f" (and {len(some) - 1} like it)" if len(some) > 1 else ""
                yield f"{'.'.join(map(str, some[-1][0]))} = {node[key]}{every}", mutant


def pages() -> Iterator[Callable[..., object]]:
    """Yield every screen function whose only required argument is a `Turn`."""
    for found in pkgutil.walk_packages(bot.screens.__path__, "bot.screens."):
        for name, page in inspect.getmembers(import_module(found.name), inspect.isfunction):
            signature = inspect.signature(page)
            needs = [p.annotation for p in signature.parameters.values() if p.default is p.empty]
            is_page = getattr(signature.return_annotation, "__name__", "") == "Screen"
            if (
                is_page
                and needs == [Turn[object]]
                and name[0] != "_"
                and name not in SKIPPED_SCREENS
            ):
                yield page


def play(game: Game, screens: list[Callable[..., object]]) -> None:
    rng, manager = Random(1), GameManager(game)
    for move in range(40):
        with suppress(Refusal):
            manager.apply(random_action(game, rng))
        manager.catch_up(DAY // 2 * (move % 4 == 0))
        if move == 8:
            manager.renew_forecast()
            render_screens(
                Turn(1, game, None, game.save.forecast, 0, 0, manager.take_summary()), screens
            )
    manager.catch_up(40 * DAY)
    with suppress(Refusal):
        manager.act(continue_as_relative)
    assert SAVE.read(SAVE.dump(game.save)), "the save does not open whole"


def render_screens(turn: Turn[object], screens: list[Callable[..., object]]) -> None:
    for page in screens:
        page(turn)
    for key in turn.game.content.recipes:
        recipe_page(turn, key)
    for key in turn.game.content.buildings:
        building_page(turn, key)
    for key in TOPICS:
        help_page(HelpContext(turn.game.content, 1, {}), key, 0)


def time_out(*_: object) -> None:
    raise TimeoutError


def main(prefixes: tuple[str, ...]) -> int:
    tables = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in TABLES.glob("*.toml")}
    tales = [tomllib.loads(path.read_text("utf-8")) for path in TABLES.glob("tales/*.toml")]
    tables["tales"] = {key: tale for part in tales for key, tale in part.items()}
    assert load_if_valid(tables), (
        "the tables must be sound as they stand, or every mutant is refused"
    )
    screens, late, tried, refused, crashed = list(pages()), games.late(), 0, 0, 0
    signal.signal(signal.SIGVTALRM, time_out)
    for name, mutant in mutants(tables):
        if not name.startswith(prefixes or ""):
            continue
        tried += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
        try:
            content = load_if_valid(mutant)
            if content is None:
                refused += 1
                continue
            play(games.started(content=content, calling=next(iter(content.callings))), screens)
            save = copy_record(late.save)
            if not repair_ids(save, content):
                play(Game(save, deepcopy(late.profile), content), screens)
        except Exception as error:
            crashed += 1
            where = traceback.extract_tb(error.__traceback__)[-1 - isinstance(error, TimeoutError)]
            print(f"{name}: {error!r:.80} in {where.name}", flush=True)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(f"{tried} tried, {refused} refused at start-up, {crashed} crashed")
    return bool(crashed)


def load_if_valid(tables: dict[str, Any]) -> Content | None:
    with suppress(ValidationError):
        content = CONTENT.validate_python({"version": "mutant", **tables}, extra="forbid")
        return None if problems(content) else content
    return None


if __name__ == "__main__":
    sys.exit(main(tuple(sys.argv[1:])))
