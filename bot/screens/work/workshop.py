"""The workshop: orders under way, what can be made, and what is still locked."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.routes.places import Workshop
from bot.routes.workshop import OpenRecipe, OrderCraft
from bot.screens.kit import frame, icons, listing, results, time_words, uses, words
from bot.screens.kit.guidance import first_steps
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.idle import deliveries
from game.systems.stores import goods, inventory
from game.systems.works import crafts
from game.units import UNIT

_FEW_BATCHES = 5


def workshop(turn: Turn[object], shown: Workshop, lead: str = "") -> Screen:
    game, recipes = turn.game, turn.game.content.recipes
    opened, locked = listing.by_nearness(game, recipes)
    keys, pager = listing.page_of(opened, shown.page, lambda page: Workshop(page, shown.amount))
    beat = first_steps(game)
    options = [
        Option(
            words.capital(recipes[key].name),
            OpenRecipe(key) if shown.amount is None else OrderCraft(key, shown.amount),
            listing.entry(listing.against_stock(game, recipes[key].cost)),
            icon=key,
        )
        for key in keys
    ]
    return frame.screen(
        turn,
        "Workshop",
        lead,
        listing.standstill(turn) or beat.text,
        _orders(turn),
        listing.section(
            "Recipes",
            *(
                icons.beside(k, listing.priced(game, _batch(game, k), recipes[k].cost))
                for k in keys
            ),
        ),
        listing.locks(game, recipes, locked, "crafts"),
        rows=[
            beat.buttons,
            Menu("Craft…" if shown.amount is None else f"Craft {shown.amount:,} of…", options),
            pager,
            frame.GO_TO,
        ],
    )


def ordered(turn: Turn[crafts.Ordered]) -> Screen:
    return workshop(turn, Workshop(), results.ordered(turn, turn.result))


def recipe_page(turn: Turn[object], key: str) -> Screen:
    game, recipe = turn.game, turn.game.content.recipes[key]
    most = inventory.affordable(game, recipe.cost, crafts.batches_of_room(game, key))
    amounts = [batches * recipe.amount for batches in sorted({1, min(_FEW_BATCHES, most), most})]
    style = ButtonStyle.primary if most else ButtonStyle.secondary
    # Of two orders that would deliver the same, the smaller is offered.
    orders = {deliveries.of_new_order(game, key, n): n for n in reversed(amounts) if n}
    buttons = [
        Button(f"Craft {made:,}" if made else "Craft part of one", OrderCraft(key, n), style)
        for made, n in sorted(orders.items())
    ]
    held = game.save.inventory.get(key, 0)
    return frame.screen(
        turn,
        f"Workshop · {words.capital(recipe.name)}",
        listing.standstill(turn),
        uses.purpose(game.content, key, game.mods),
        words.lines(
            f"A batch makes **{crafts.batch_yield(game, key) / UNIT:,g}** in "
            f"{time_words.span(turn, crafts.batch_seconds(game, key))}.",
            f"It costs {listing.against_stock(game, recipe.cost)}.",
            f"You hold {held:,}." if held else "",
        ),
        uses.where_to_get(game, goods.lacking(game, recipe.cost)),
        rows=[buttons, [Button("Workshop", Workshop())]],
    )


def suggestions(game: Game) -> Iterator[tuple[str, str, str]]:
    """For autocomplete: what can be paid for, then what is open, then what is locked."""
    recipes = game.content.recipes
    opened, locked = listing.by_nearness(game, recipes)
    for key in sorted(opened, key=lambda key: bool(goods.lacking(game, recipes[key].cost))):
        yield key, _batch(game, key), listing.against_stock(game, recipes[key].cost)
    for key in locked:
        yield key, recipes[key].name, f"locked: {listing.unmet(game, recipes[key].needs)}"


def _batch(game: Game, key: str) -> str:
    name, each = game.content.recipes[key].name, crafts.batch_yield(game, key)
    return name if each == UNIT else f"{name} ×{each / UNIT:g}"


def _orders(turn: Turn[object]) -> str:
    game, orders = turn.game, turn.game.save.crafts_underway
    return listing.section(
        f"Under way ({len(orders)} of {game.rules.workshop.orders} benches)",
        *(_order(turn, key) for key in orders),
    )


def _order(turn: Turn[object], key: str) -> str:
    order = turn.game.save.crafts_underway[key]
    made = results.delivery(turn.game, key, deliveries.of_order(turn.game, key))
    return f"{made}, done {time_words.after(turn, crafts.seconds_left(order))}"
