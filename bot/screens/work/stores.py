"""The stores page: the village's food and water, the digger's pickaxes, and all materials."""

from bot.routes.navigation import Stores
from bot.screens.kit import frame, icons, listing, time_words, words
from bot.screens.kit.screen import Screen
from bot.turns.turn import Turn
from game.core import Game
from game.systems.mine import picks
from game.systems.stores import survival
from game.units import FOOD, RATION, WATER

_MATERIALS_PER_PAGE = 60


def stores(turn: Turn[object], page: int) -> Screen:
    game, materials, stock = turn.game, turn.game.content.materials, turn.game.save.inventory
    forecast = game.save.forecast
    in_stock = [key for key in materials if stock.get(key)]
    keys, pager = listing.page_of(in_stock, page, Stores, _MATERIALS_PER_PAGE)
    for_wall = [_material_text(game, key) for key in keys if materials[key].wall_hp]
    others = [_material_text(game, key) for key in keys if not materials[key].wall_hp]
    return frame.screen(
        turn,
        "Stores",
        listing.section(
            "Food and water",
            _supply_line(turn, FOOD, forecast.food_out_at),
            _supply_line(turn, WATER, forecast.water_out_at),
        ),
        listing.section("Picks", *_pick_lines(game) or ["Bare hands. `/craft` makes a pick."]),
        listing.section("Fit for the wall", words.dotted(*for_wall)),
        listing.section("Other materials", words.dotted(*others)),
        "*`/help materials` tells where each is found, and what it is for.*"
        if in_stock
        else "No materials yet. `/dig` and `/gather` bring them in.",
        rows=[pager, frame.GO_TO],
    )


def _material_text(game: Game, key: str) -> str:
    count = game.save.inventory[key]
    return icons.beside(key, f"**{count:,}** {words.noun(game.content, key, count)}")


def _supply_line(turn: Turn[object], good: str, runs_out_at: int | None) -> str:
    """Describe the food or the water, in rations. `runs_out_at` is on the run's clock."""
    game, stock = turn.game, survival.supply(turn.game, good)
    stored, capacity = survival.in_store(stock), survival.store_capacity(game, good)
    gauge, outlook = words.bar(stored, capacity, 5), ""
    if runs_out_at is not None and not game.run.is_dead:
        outlook = f"runs out {time_words.when(turn, runs_out_at)}"
    return words.dotted(
        f"{gauge} **{stored // RATION:,}** of {capacity // RATION:,} {good}",
        "⚠️ the village goes without" if stock.short else outlook,
        f"the digger carries {stock.meter // RATION}",  # A separate, personal supply.
    )


def _pick_lines(game: Game) -> list[str]:
    in_hand, owned = picks.in_hand(game), game.save.picks
    return [
        words.dotted(
            f"{icons.beside(key, words.capital(pick.name))}: "
            f"good for {words.count(owned[key], 'more tile')}",
            "in hand" if key == in_hand else "",
        )
        for key, pick in reversed(game.content.picks.items())
        if key in owned
    ]
