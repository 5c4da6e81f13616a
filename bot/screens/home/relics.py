"""/relics: the sealed rooms in the mine, and the relics that the player has kept.

Each room holds a page of the story and three relics. A relic is a lasting benefit with a drawback,
and the line (the digger and their heirs) keeps one from each room.
"""

from collections.abc import Iterable, Iterator

from discord import ButtonStyle

from bot import art
from bot.routes import navigation
from bot.routes.encounters import KeepRelic, OpenRoom, ReadPage, SeeOffer
from bot.screens.kit import forecast_words, frame, listing, relic_words, time_words, words
from bot.screens.kit.line_budget import PanelLine, Priority
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.idle import try_move
from game.idle.forecast import is_near
from game.idle.try_move import MIN_SHOWN_SECONDS, compare, seconds_lost
from game.state.save import Forecast
from game.systems.effects import deals
from game.systems.mine import rooms
from game.systems.stores import goods

_RELICS = Button("Relics", navigation.Relics())
_INTRODUCTION = (
    "Others dug here before you. In each stratum below the first they left a sealed room, with "
    "a page of their story and three relics. The line keeps one from each. Every relic changes "
    "a rule, and every one has a price."
)
_GOODS_NOTE = "Goods are today's, and keep pace with the run. A dawn that cannot pay gets nothing."
_FORECAST_NOTE = "The forecast counts the coming omens, but no work of yours."


def panel_lines(turn: Turn[object]) -> Iterator[PanelLine]:
    """Yield /status lines for a room that awaits the player, and for relics' unaffordable costs."""
    game = turn.game
    if waiting := rooms.awaiting_choice(game):
        name = game.content.rooms[waiting[0]].name
        choose = Button("Choose a relic", SeeOffer(waiting[0]))
        yield PanelLine(Priority.PRESSING, f"🗝️ Relics lie in {name}.", [choose], is_choice=True)
    elif room := rooms.openable_room(game):
        text = f"🗝️ There is a sealed room at {rooms.depth(game.content, room)} m."
        yield PanelLine(Priority.PRESSING, text, [_open_button(game, room)], is_choice=True)
    for key in game.save.relics.kept.values():
        relic = game.content.relics[key]
        for deal in relic.gift.at_dawn:
            if lacking := goods.lacking(game, deals.terms(game, deal).costs):
                name, short = words.capital(relic.name), words.goods(game.content, lacking)
                text = f"🗝️ {name} is {short} short of what a dawn costs."
                yield PanelLine(Priority.NOTABLE, text)


def overview(turn: Turn[object], result_text: str = "") -> Screen:
    game = turn.game
    content, kept = game.content, game.save.relics.kept.values()
    openable = rooms.openable_room(game)
    relics = [
        words.lines(_relic_heading(game, key), relic_words.describe_today(game, key))
        for key in kept
    ]
    choices = [
        Button(f"Choose in {content.rooms[room].name}", SeeOffer(room), ButtonStyle.primary)
        for room in rooms.awaiting_choice(game)
    ]
    pages = [
        Option(room.title, ReadPage(key), f"Found in {room.name}")
        for key, room in content.rooms.items()
        if key in game.profile.pages_found
    ]
    return frame.screen(
        turn,
        "Relics",
        result_text,
        listing.cannot_act_line(turn),
        *(relics or [_INTRODUCTION]),
        _GOODS_NOTE if _has_daily_goods(game, kept) else "",
        relic_words.relief_cap_text(game),
        words.lines(_next_room_text(turn), _heirloom_text(game), _unlocked_count_text(game)),
        rows=[
            choices,
            [_open_button(game, openable)] if openable else [],
            Menu("Read a page again…", pages),
            frame.GO_TO,
        ],
    )


def page(turn: Turn[object], key: str) -> Screen:
    game = turn.game
    if key not in game.profile.pages_found:
        return overview(turn)
    if key in rooms.awaiting_choice(game):
        return choice_page(turn, key)
    return frame.screen(turn, game.content.rooms[key].title, _story(game, key), rows=[[_RELICS]])


def choice_page(turn: Turn[object], room: str) -> Screen:
    """Show a room's page, then its relics with their effect on the forecast. None is advised."""
    game = turn.game
    if room not in rooms.awaiting_choice(game):
        return overview(turn)
    content, forecasts = game.content, try_move.relic_forecasts(game, room)
    kept = words.series(content.relics[key].name for key in game.save.relics.kept.values())
    keep_buttons = [
        Button(
            f"Keep {content.relics[key].name}",
            KeepRelic(key),
            icon=key,
            accepted_seconds=seconds_lost(game, after),
        )
        for key, after in forecasts.items()
    ]
    return frame.screen(
        turn,
        content.rooms[room].title,
        _story(game, room),
        listing.cannot_act_line(turn),
        words.sentences(
            "🗝️ **Relics lie here.** The line keeps **one**, for good, with its price.",
            "They wait until you choose.",
            f"You already have {kept}." if kept else "",
        ),
        *(
            words.lines(
                _relic_heading(game, key),
                relic_words.describe_today(game, key),
                _forecast_change_text(turn, after),
                _line_end_warning(game, after),
            )
            for key, after in forecasts.items()
        ),
        words.sentences(
            _FORECAST_NOTE,
            _GOODS_NOTE if _has_daily_goods(game, forecasts) else "",
            relic_words.relief_cap_text(game),
        ),
        rows=[keep_buttons, [_RELICS, Button("Omen", navigation.OmenPage())]],
        picture=art.sealed_room(game, room, [*forecasts]),
    )


def kept_text(turn: Turn[str]) -> str:
    name = turn.game.content.relics[turn.result].name
    return frame.result_text(turn, f"The line keeps {name}.")


def _story(game: Game, key: str) -> str:
    content, room = game.content, game.content.rooms[key]
    number = rooms.stratum_index(content, key)
    return f"*Page {number} of {len(content.rooms)}, found in {room.name}.*\n\n{room.page}"


def _open_button(game: Game, room: str) -> Button:
    return Button(f"Open {game.content.rooms[room].name}", OpenRoom(room))


def _relic_heading(game: Game, key: str) -> str:
    inherited = "Your last line left it here." if key == game.save.relics.heirloom else ""
    blurb = f"*{game.content.relics[key].blurb}*"
    return words.sentences(relic_words.heading(game.content, key), blurb, inherited)


def _has_daily_goods(game: Game, keys: Iterable[str]) -> bool:
    daily = [deal for key in keys for deal in game.content.relics[key].gift.at_dawn]
    return any(deal.costs or deal.gives or deal.wall for deal in daily)


def _line_end_warning(game: Game, after: Forecast | None) -> str:
    """Warn if a relic, with the forecast `after`, brings near a death that ends the line."""
    if after is None or not is_near(game, after) or is_near(game, game.save.forecast):
        return ""
    return forecast_words.line_end_warning(game, after)


def _forecast_change_text(turn: Turn[object], after: Forecast | None) -> str:
    """Say how keeping a relic would move the death. `after` is the forecast with that relic."""
    if after is None:
        return ""
    gain = compare(turn.game.save.forecast, after)
    if abs(gain.seconds) < MIN_SHOWN_SECONDS:
        return "Forecast: still no end in sight." if gain.at_least else "Forecast: no change."
    span = forecast_words.gain_span(turn, gain)
    return f"Forecast: {span} longer." if gain.seconds > 0 else f"⚠️ Forecast: {span} shorter."


def _next_room_text(turn: Turn[object]) -> str:
    game, key = turn.game, rooms.next_sealed(turn.game)
    if key is None:
        return "🗝️ Every room is open."
    room, depth = game.content.rooms[key], rooms.depth(game.content, key)
    if not rooms.is_reached(game, key):
        return f"🗝️ The next room is at {depth} m, in {game.content.strata[key].name}."
    wait = rooms.seconds_to_wait(game, key)
    delay = f"The villagers will have it open {time_words.after(turn, wait)}." if wait else ""
    return words.sentences(f"🗝️ There is a door at {depth} m. *{room.door}*", delay)


def _heirloom_text(game: Game) -> str:
    if not (key := game.profile.heirloom):
        return ""
    return f"{words.capital(game.content.relics[key].name)} waits for a line's first room."


def _unlocked_count_text(game: Game) -> str:
    unlocked, total = len(rooms.unlocked_relics(game)), len(game.content.relics)
    more = "Deeds add the rest: see `/help relics`." if unlocked < total else ""
    return words.sentences(f"Your rooms draw on {unlocked} of the {total} relics.", more)
