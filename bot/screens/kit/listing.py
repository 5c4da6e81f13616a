"""Prices set against the stores, locks and long menus, for the screens that offer things."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from bot.routes import Route
from bot.screens.kit import forecast_words, frame, need_words, words
from bot.screens.kit.screen import Button
from bot.turns.turn import Turn
from game.content import Content
from game.content.line import Measure, Requirement
from game.content.village import Building, Recipe
from game.core import Game
from game.systems import unlocks
from game.systems.digger import hands
from game.systems.effects.deals import Terms
from game.systems.stores import goods
from game.units import Goods

Item = TypeVar("Item")

MENU_ENTRIES = 25
_LOCKS_LISTED, _LONGEST_ENTRY = 4, 100
_METRES_A_DAY = 5
"""Only to put what waits on a day in order with what waits on a depth."""


def price(game: Game, cost: Goods) -> str:
    """`8 copper (have 3), 6 wood`: the stock is given where it falls short."""
    short = goods.lacking(game, cost)
    return ", ".join(
        words.amount(game.content, good, need)
        + (f" (have {need - short[good]:,})" if good in short else "")
        for good, need in cost.items()
    )


def priced(game: Game, name: str, cost: Goods) -> str:
    """A line of a list, in bold if it can be paid for."""
    name = words.capital(name)
    return f"{name if goods.lacking(game, cost) else f'**{name}**'}: {price(game, cost)}"


def against_stock(game: Game, cost: Goods) -> str:
    """`8 copper (have 3), 6 wood (have 40)`."""
    return ", ".join(
        f"{words.amount(game.content, good, need)} (have {goods.held(game, good):,})"
        for good, need in cost.items()
    )


def whole_price(game: Game, offered: Terms) -> str:
    """`8 copper (have 3) and 2 shifts (have 9)`."""
    shifts = offered.deal.shifts
    work = f"{words.count(shifts, 'shift')} (have {hands.shifts(game)})" if shifts else ""
    return words.series([against_stock(game, offered.costs), work])


def unmet(game: Game, needs: Sequence[Requirement]) -> str:
    """`dig to 100 m (57/100) and build a forge`. Empty if nothing stands in the way."""
    return words.series(
        need_words.requirement(game.content, need, have)
        for need in needs
        if (have := unlocks.progress(game, need)) < need.at_least
    )


def by_nearness(game: Game, table: Mapping[str, Recipe | Building]) -> tuple[list[str], list[str]]:
    """The ids that are open, and those that are locked with the nearest first.

    What belongs to another calling is in neither.
    """
    opened, locked = [], []
    for key, entry in table.items():
        need = unlocks.first_unmet(game, entry.needs)
        if need is None:
            opened.append(key)
        elif need.measure is not Measure.CALLING:
            locked.append(key)
    return opened, sorted(locked, key=lambda key: _depth_of(game.content, table[key].needs))


def _depth_of(content: Content, needs: Sequence[Requirement]) -> float:
    """Roughly how far into a run they are met. What waits on a building comes just after it."""
    depths = [0.0]
    for need in needs:
        if need.measure is Measure.DEPTH:
            depths.append(need.at_least)
        elif need.measure is Measure.DAYS:
            depths.append(need.at_least * _METRES_A_DAY)
        elif need.measure is Measure.BUILDING:
            depths.append(_depth_of(content, content.buildings[need.of].needs) + 0.5)
    return max(depths) or (float("inf") if needs else 0)


def locks(game: Game, table: Mapping[str, Recipe | Building], keys: list[str], topic: str) -> str:
    lines = [
        f"🔒 {words.capital(table[key].name)}: {unmet(game, table[key].needs)}"
        for key in keys[:_LOCKS_LISTED]
    ]
    rest = len(keys) - len(lines)
    return words.lines(*lines, f"*And {rest} more, in `/help {topic}`.*" if rest else "")


def section(heading: str, *lines: str) -> str:
    """Empty if it has no lines."""
    body = words.lines(*lines)
    return body and f"__{heading}__\n{body}"


def entry(text: str) -> str:
    """Cut to what a menu entry holds."""
    return text if len(text) <= _LONGEST_ENTRY else f"{text[: _LONGEST_ENTRY - 1]}…"


def page_of(
    items: Sequence[Item], page: int, route: Callable[[int], Route], size: int = MENU_ENTRIES
) -> tuple[Sequence[Item], list[Button]]:
    """The items of the nearest page that exists, and the buttons to the others."""
    page, pages = frame.paged(page, len(items), size)
    return items[page * size : (page + 1) * size], frame.pager(page, pages, route)


def standstill(turn: Turn[object]) -> str:
    """Why the world takes no action now. Empty if it does."""
    game = turn.game
    if game.run.is_dead:
        return forecast_words.left(turn)
    if game.is_world_input_blocked:
        return f"{words.digger(game)} is down in Black Hollow, and all this must wait."
    return "The run is paused. `/pause` resumes it." if game.save.clock.is_paused else ""
