"""Parts for screens that list things to build or craft: prices, locked entries and paging."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from bot.routes import Route
from bot.screens.kit import forecast_words, frame, unlock_words, words
from bot.screens.kit.screen import Button
from bot.turns.turn import Turn
from game.content import Content
from game.content.progression import Measure, Requirement
from game.content.world import Building, Recipe
from game.core import Game
from game.systems import unlocks
from game.systems.digger import hand_work
from game.systems.effects.deals import Terms
from game.systems.stores import goods
from game.units import Goods

Item = TypeVar("Item")

MAX_MENU_ENTRIES, _MAX_ENTRY_CHARACTERS = 25, 100  # Discord's limits.
_MAX_LOCKED_LISTED = 4
_METRES_A_DAY = 5  # A rough rate of digging, to sort unlocks by day among unlocks by depth.


def price_line(game: Game, name: str, cost: Goods) -> str:
    """Return `Well: 8 copper (have 3), 6 wood`. The name is bold if the player can pay."""
    name, short = words.capital(name), goods.lacking(game, cost)
    price = ", ".join(
        words.amount(game.content, good, need)
        + (f" (have {need - short[good]:,})" if good in short else "")
        for good, need in cost.items()
    )
    return f"{name}: {price}" if short else f"**{name}**: {price}"


def cost_and_stock(game: Game, cost: Goods) -> str:
    """Describe a cost, with the stock of every good: `8 copper (have 3), 6 wood (have 40)`."""
    return ", ".join(
        f"{words.amount(game.content, good, need)} (have {goods.in_stock(game, good):,})"
        for good, need in cost.items()
    )


def deal_price(game: Game, terms: Terms) -> str:
    """Describe an offer's price in goods and work: `8 copper (have 3) and 2 shifts (have 9)`."""
    shifts = terms.deal.shifts
    work = f"{words.count(shifts, 'shift')} (have {hand_work.shifts_left(game)})" if shifts else ""
    return words.series([cost_and_stock(game, terms.costs), work])


def unmet_text(game: Game, needs: Sequence[Requirement]) -> str:
    """List the requirements not yet met: `dig to 100 m (57/100) and build a forge`."""
    return words.series(
        unlock_words.describe(game.content, need, have)
        for need in needs
        if (have := unlocks.progress(game, need)) < need.at_least
    )


def split_by_lock(
    game: Game, table: Mapping[str, Recipe | Building]
) -> tuple[list[str], list[str]]:
    """Return the unlocked ids, then the locked, soonest first. Omit any that are of no use."""
    unlocked, locked = [], []
    for key, entry in table.items():
        if not unlocks.is_of_use(game, key):
            continue
        need = unlocks.first_unmet(game, entry.needs)
        if need is None:
            unlocked.append(key)
        elif need.measure is not Measure.CALLING:
            locked.append(key)
    return unlocked, sorted(locked, key=lambda key: _unlock_depth(game.content, table[key].needs))


def _unlock_depth(content: Content, needs: Sequence[Requirement]) -> float:
    """Return a sort key: roughly the depth in metres at which `needs` are met, or else infinity."""
    depths = [0.0]
    for need in needs:
        if need.measure is Measure.DEPTH:
            depths.append(need.at_least)
        elif need.measure is Measure.DAYS:
            depths.append(need.at_least * _METRES_A_DAY)
        elif need.measure is Measure.BUILDING:  # It sorts just after the building that it needs.
            depths.append(_unlock_depth(content, content.buildings[need.of].needs) + 0.5)
    return max(depths) or (float("inf") if needs else 0)  # With no needs, it sorts first.


def locked_lines(
    game: Game, table: Mapping[str, Recipe | Building], keys: list[str], topic: str
) -> str:
    """List the first few of `keys` with their requirements. The rest are in /help `topic`."""
    lines = [
        f"🔒 {words.capital(table[key].name)}: {unmet_text(game, table[key].needs)}"
        for key in keys[:_MAX_LOCKED_LISTED]
    ]
    rest = len(keys) - len(lines)
    return words.lines(*lines, f"*And {rest} more, in `/help {topic}`.*" if rest else "")


def section(heading: str, *lines: str) -> str:
    """Return the lines under an underlined heading, or "" if they are all empty."""
    body = words.lines(*lines)
    return body and f"__{heading}__\n{body}"


def fit_to_entry(text: str) -> str:
    return text if len(text) <= _MAX_ENTRY_CHARACTERS else f"{text[: _MAX_ENTRY_CHARACTERS - 1]}…"


def page_of(
    items: Sequence[Item], page: int, route: Callable[[int], Route], size: int = MAX_MENU_ENTRIES
) -> tuple[Sequence[Item], list[Button]]:
    """Return the items on the nearest page that exists, and the buttons to the other pages."""
    page, pages = frame.clamp_page(page, len(items), size)
    return items[page * size : (page + 1) * size], frame.page_buttons(page, pages, route)


def cannot_act_line(turn: Turn[object]) -> str:
    """Say why the player cannot act now (dead, on an expedition or paused), or return ""."""
    game = turn.game
    if game.run.is_dead:
        return forecast_words.time_left(turn)
    if game.is_world_input_blocked:
        return f"{words.digger(game)} is down in Black Hollow, and all this must wait."
    return "The run is paused. `/pause` resumes it." if game.save.clock.is_paused else ""
