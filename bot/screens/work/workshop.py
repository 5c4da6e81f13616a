"""The workshop's screens: crafting orders under way, the list of recipes, and a recipe's page."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.routes.navigation import Workshop
from bot.routes.work import OpenRecipe, OrderCraft
from bot.screens.kit import (
    frame,
    icons,
    item_words,
    listing,
    results,
    time_words,
    tutorial_words,
    words,
)
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.idle import deliveries
from game.systems.stores import goods, inventory
from game.systems.works import crafts
from game.units import UNIT

_FEW_BATCHES = 5  # An order size that is offered besides one batch and the most possible.


def workshop(turn: Turn[object], route: Workshop, message: str = "") -> Screen:
    """Show the recipes. Picking one opens it, or orders `route.amount` of it if that is set."""
    game, recipes = turn.game, turn.game.content.recipes
    unlocked, locked = listing.split_by_lock(game, recipes)
    keys, pager = listing.page_of(unlocked, route.page, lambda page: Workshop(page, route.amount))
    tutorial_step = tutorial_words.opening_step(game)
    prices = {
        key: listing.price_line(game, _batch_name(game, key), recipes[key].cost) for key in keys
    }
    options = [
        Option(
            words.capital(recipes[key].name),
            OpenRecipe(key) if route.amount is None else OrderCraft(key, route.amount),
            listing.fit_to_entry(listing.cost_and_stock(game, recipes[key].cost)),
            icon=key,
        )
        for key in keys
    ]
    return frame.screen(
        turn,
        "Workshop",
        message,
        listing.cannot_act_line(turn) or tutorial_step.text,
        _orders_text(turn),
        listing.section("Recipes", *(icons.beside(key, line) for key, line in prices.items())),
        listing.locked_lines(game, recipes, locked, "crafts"),
        rows=[
            tutorial_step.buttons,
            Menu("Craft…" if route.amount is None else f"Craft {route.amount:,} of…", options),
            pager,
            frame.GO_TO,
        ],
    )


def after_order(turn: Turn[crafts.OrderResult]) -> Screen:
    return workshop(turn, Workshop(), results.describe_order(turn, turn.result))


def recipe_page(turn: Turn[object], key: str) -> Screen:
    game, recipe = turn.game, turn.game.content.recipes[key]
    max_batches = inventory.times_affordable(game, recipe.cost, crafts.free_batches(game, key))
    batch_counts = sorted({1, min(_FEW_BATCHES, max_batches), max_batches})
    amounts = [batches * recipe.amount for batches in batch_counts]
    style = ButtonStyle.primary if max_batches else ButtonStyle.secondary
    # If two order sizes would deliver the same amount, only the smaller is offered.
    amount_by_yield = {deliveries.new_order_yield(game, key, n): n for n in reversed(amounts) if n}
    buttons = [
        Button(f"Craft {made:,}" if made else "Craft part of one", OrderCraft(key, n), style)
        for made, n in sorted(amount_by_yield.items())
    ]
    in_stock = game.save.inventory.get(key, 0)
    return frame.screen(
        turn,
        f"Workshop · {words.capital(recipe.name)}",
        listing.cannot_act_line(turn),
        item_words.describe_item(game.content, key, game.mods),
        words.lines(
            f"A batch makes **{crafts.batch_yield(game, key) / UNIT:,g}** in "
            f"{time_words.span(turn, crafts.batch_seconds(game, key))}.",
            f"It costs {listing.cost_and_stock(game, recipe.cost)}.",
            f"You hold {in_stock:,}." if in_stock else "",
        ),
        item_words.where_to_get(game, goods.lacking(game, recipe.cost)),
        rows=[buttons, [Button("Workshop", Workshop())]],
    )


def recipe_choices(game: Game) -> Iterator[tuple[str, str, str]]:
    """Yield autocomplete's (id, name, detail): affordable, then unaffordable, then locked."""
    recipes = game.content.recipes
    unlocked, locked = listing.split_by_lock(game, recipes)
    for key in sorted(unlocked, key=lambda key: bool(goods.lacking(game, recipes[key].cost))):
        yield key, _batch_name(game, key), listing.cost_and_stock(game, recipes[key].cost)
    for key in locked:
        yield key, recipes[key].name, f"locked: {listing.unmet_text(game, recipes[key].needs)}"


def _batch_name(game: Game, key: str) -> str:
    name, each = game.content.recipes[key].name, crafts.batch_yield(game, key)
    return name if each == UNIT else f"{name} ×{each / UNIT:g}"


def _orders_text(turn: Turn[object]) -> str:
    game, orders, lines = turn.game, turn.game.save.crafts_underway, []
    for key, order in orders.items():
        made = results.output_text(game, key, deliveries.remaining_yield(game, key))
        lines.append(f"{made}, done {time_words.after(turn, crafts.seconds_left(order))}")
    heading = f"Under way ({len(orders)} of {game.rules.workshop.orders} benches)"
    return listing.section(heading, *lines)
