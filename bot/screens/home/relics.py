"""The sealed rooms: the door, the page behind it, the choice of a relic, and all that is kept."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot import art
from bot.routes import places
from bot.routes.relics import KeepRelic, OpenRoom, ReadPage, SeeOffer
from bot.screens.kit import frame, listing, relic_words, stakes, time_words, words
from bot.screens.kit.matters import Matter, Rank
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.idle import relic_outlook
from game.idle.foresight import LEAST_TOLD_SECONDS, seconds_lost
from game.state.sections import Forecast
from game.systems.effects import deals
from game.systems.mine import rooms
from game.systems.stores import goods

_RELICS = Button("Relics", places.Relics())
_FIGURES = "Goods are today's, and keep pace with the run. A dawn that cannot pay gets nothing."
_COUNTED = "The forecast counts the coming omens, but no work of yours, and nothing later."
_FAR_OFF = "None of them brings the end into sight, so choose for the long run."


def on_the_panel(turn: Turn[object]) -> Iterator[Matter]:
    """One room at a time, so that a run with five behind it is not buried in them."""
    game = turn.game
    if waiting := rooms.waiting(game):
        name = game.content.rooms[waiting[0]].name
        choose = Button("Choose a relic", SeeOffer(waiting[0]))
        yield Matter(Rank.PRESSING, f"🗝️ Relics lie in {name}.", [choose], is_choice=True)
    elif room := rooms.ready(game):
        text = f"🗝️ There is a sealed room at {rooms.depth(game.content, room)} m."
        yield Matter(Rank.PRESSING, text, [_opener(game, room)], is_choice=True)
    for key in game.save.relics.kept.values():
        relic = game.content.relics[key]
        for deal in relic.gift.at_dawn:
            if lacking := goods.lacking(game, deals.terms(game, deal).costs):
                name, short = words.capital(relic.name), words.goods(game.content, lacking)
                yield Matter(Rank.NOTABLE, f"🗝️ {name} is {short} short of what a dawn costs.")


def overview(turn: Turn[object], lead: str = "") -> Screen:
    game = turn.game
    content, kept, ready = game.content, game.save.relics.kept.values(), rooms.ready(game)
    held = [words.lines(_named(game, key), relic_words.today(game, key)) for key in kept]
    choices = [
        Button(f"Choose in {content.rooms[room].name}", SeeOffer(room), ButtonStyle.primary)
        for room in rooms.waiting(game)
    ]
    pages = [
        Option(room.title, ReadPage(key), f"Found in {room.name}")
        for key, room in content.rooms.items()
        if key in game.profile.pages_found
    ]
    return frame.screen(
        turn,
        "Relics",
        lead,
        listing.standstill(turn),
        *(held or [_what_they_are()]),
        _FIGURES if _has_amounts(game, [*kept]) else "",
        words.lines(_next_door(turn), _heirloom(game), _pool(game)),
        rows=[
            choices,
            [_opener(game, ready)] if ready else [],
            Menu("Read a page again…", pages),
            frame.GO_TO,
        ],
    )


def page(turn: Turn[object], key: str) -> Screen:
    """Only one that the player has found, in whichever line."""
    game = turn.game
    if key not in game.profile.pages_found:
        return overview(turn)
    content, room = game.content, game.content.rooms[key]
    place = f"Page {rooms.number(content, key)} of {len(content.rooms)}, found in {room.name}."
    look = Button("See the relics", SeeOffer(key), ButtonStyle.primary)
    return frame.screen(
        turn,
        room.title,
        f"*{place}*",
        room.page,
        rows=[[look, _RELICS] if key in rooms.waiting(game) else [_RELICS]],
    )


def offer(turn: Turn[object], room: str) -> Screen:
    """No relic is marked as the one to take."""
    game = turn.game
    if room not in rooms.waiting(game):
        return overview(turn)
    content, outlook = game.content, relic_outlook.of_offer(game, room)
    kept = words.series(content.relics[key].name for key in game.save.relics.kept.values())
    keepers = [
        Button(
            f"Keep {content.relics[key].name}",
            KeepRelic(key),
            icon=key,
            accepted_seconds=seconds_lost(game, after),
        )
        for key, after in outlook.items()
    ]
    # Three forecasts that all run past the horizon would say one thing three times.
    is_far_off = all(
        one and one.death_at is None for one in (game.save.forecast, *outlook.values())
    )
    return frame.screen(
        turn,
        words.capital(content.rooms[room].name),
        listing.standstill(turn),
        words.sentences(
            "The line keeps **one**, for good, with its price. They wait until you choose.",
            f"You already have {kept}." if kept else "",
        ),
        *(
            words.lines(
                _named(game, key),
                relic_words.today(game, key),
                "" if is_far_off else _forecast(turn, after),
                stakes.of_line(game, after) if _brings_the_end_into_sight(game, after) else "",
            )
            for key, after in outlook.items()
        ),
        words.sentences(
            _FAR_OFF if is_far_off else _COUNTED,
            _FIGURES if _has_amounts(game, [*outlook]) else "",
        ),
        rows=[keepers, [_RELICS, Button("Omen", places.OmenPage())]],
        picture=art.sealed_room(game, room, [*outlook]),
    )


def kept(turn: Turn[str]) -> str:
    name = turn.game.content.relics[turn.result].name
    return frame.outcome(turn, f"The line keeps {name}.")


def _what_they_are() -> str:
    return (
        "Others dug here before you. In each stratum below the first they left a sealed room, with "
        "a page of their story and three relics. The line keeps one from each. Every relic changes "
        "a rule, and every one has a price."
    )


def _opener(game: Game, room: str) -> Button:
    return Button(f"Open {game.content.rooms[room].name}", OpenRoom(room))


def _named(game: Game, key: str) -> str:
    left = "Your last line left it here." if key == game.save.relics.heirloom else ""
    blurb = f"*{game.content.relics[key].blurb}*"
    return words.sentences(relic_words.heading(game.content, key), blurb, left)


def _has_amounts(game: Game, keys: list[str]) -> bool:
    daily = [deal for key in keys for deal in game.content.relics[key].gift.at_dawn]
    return any(deal.costs or deal.gives or deal.wall for deal in daily)


def _brings_the_end_into_sight(game: Game, after: Forecast | None) -> bool:
    return after is not None and after.death_at is not None and game.save.forecast.death_at is None


def _forecast(turn: Turn[object], after: Forecast | None) -> str:
    before = turn.game.save.forecast
    if after is None:
        return ""
    if after.death_at is None and before.death_at is None:
        return "Forecast: still no end in sight."
    if after.death_at is None:
        bought = time_words.span(turn, after.horizon - (before.death_at or 0))
        return f"Forecast: more than **{bought}** longer."
    if before.death_at is None:
        return f"⚠️ Forecast: the end would come **{time_words.when(turn, after.death_at)}**."
    change = after.death_at - before.death_at
    if abs(change) < LEAST_TOLD_SECONDS:
        return "Forecast: no change."
    if change > 0:
        return f"Forecast: **{time_words.span(turn, change)}** longer."
    return f"⚠️ Forecast: **{time_words.span(turn, -change)}** shorter."


def _next_door(turn: Turn[object]) -> str:
    game, key = turn.game, rooms.next_sealed(turn.game)
    if key is None:
        return "🗝️ Every room is open."
    room, depth = game.content.rooms[key], rooms.depth(game.content, key)
    if not rooms.is_reached(game, key):
        return f"🗝️ The next room is at {depth} m, in {game.content.strata[key].name}."
    wait = rooms.seconds_stuck(game, key)
    stuck = f"The villagers will have it open {time_words.after(turn, wait)}." if wait else ""
    return words.sentences(f"🗝️ There is a door at {depth} m. *{room.door}*", stuck)


def _heirloom(game: Game) -> str:
    if not (key := game.profile.heirloom):
        return ""
    return f"{words.capital(game.content.relics[key].name)} waits for a line's first room."


def _pool(game: Game) -> str:
    have, every = len(rooms.pool(game)), len(game.content.relics)
    more = "Deeds add the rest: see `/help relics`." if have < every else ""
    return words.sentences(f"Your rooms draw on {have} of the {every} relics.", more)
