"""All that the digger and the village hold."""

from bot.routes.places import Stores
from bot.screens.kit import frame, icons, listing, time_words, words
from bot.screens.kit.screen import Screen
from bot.turns.turn import Turn
from game.core import Game
from game.systems.mine import picks
from game.systems.stores import survival
from game.units import FOOD, RATION, WATER

_MATERIALS_LISTED = 60


def stores(turn: Turn[object], page: int) -> Screen:
    game, table, stock = turn.game, turn.game.content.materials, turn.game.save.inventory
    forecast = game.save.forecast
    held = [key for key in table if stock.get(key)]
    keys, pager = listing.page_of(held, page, Stores, _MATERIALS_LISTED)
    amounts = {
        key: icons.beside(key, f"**{stock[key]:,}** {words.noun(game.content, key, stock[key])}")
        for key in keys
    }
    return frame.screen(
        turn,
        "Stores",
        listing.section(
            "Food and water",
            _supply(turn, FOOD, forecast.food_out_at),
            _supply(turn, WATER, forecast.water_out_at),
        ),
        listing.section("Picks", *_picks(game) or ["Bare hands. `/craft` makes a pick."]),
        listing.section(
            "Fit for the wall", words.dotted(*(amounts[k] for k in keys if table[k].wall_hp))
        ),
        listing.section(
            "Other materials", words.dotted(*(amounts[k] for k in keys if not table[k].wall_hp))
        ),
        "*`/help materials` tells where each is found, and what it is for.*"
        if held
        else "No materials yet. `/dig` and `/gather` bring them in.",
        rows=[pager, frame.GO_TO],
    )


def _supply(turn: Turn[object], good: str, out_at: int | None) -> str:
    game, stock = turn.game, survival.supply(turn.game, good)
    stored, room = survival.in_store(stock), survival.store_room(game, good)
    outlook = (
        "" if out_at is None or game.run.is_dead else f"runs out {time_words.when(turn, out_at)}"
    )
    return words.dotted(
        f"{words.bar(stored, room, 5)} **{stored // RATION:,}** of {room // RATION:,} {good}",
        "⚠️ the village goes without" if stock.short else outlook,
        f"the digger carries {stock.meter // RATION}",
    )


def _picks(game: Game) -> list[str]:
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
