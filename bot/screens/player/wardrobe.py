"""Looks: what is worn, what could be, and what is nearest to being earned."""

from bot import art
from bot.routes.places import ProfilePage
from bot.routes.profile import TakeOff, Wardrobe, Wear
from bot.screens.kit import effect_words, frame, listing, need_words, words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.content import Content
from game.content.line import Look, Slot
from game.core import Game
from game.systems import unlocks
from game.systems.digger import looks

_DEEDS_LISTED = 5


def wardrobe(turn: Turn[object], page: int = 0, lead: str = "") -> Screen:
    game, table = turn.game, turn.game.content.looks
    on = game.run.cosmetics_loadout.values()
    worn = [look for key, look in table.items() if key in on]
    spare = [key for key in table if key not in on and looks.is_unlocked(game, key)]
    keys, pager = listing.page_of(spare, page, Wardrobe)
    wear = [
        Option(
            words.capital(table[key].name),
            Wear(key),
            listing.entry(words.dotted(_about(game.content, table[key]), _in_place_of(game, key))),
        )
        for key in keys
    ]
    take_off = [
        Option(f"Take off the {look.name}", TakeOff(look.slot))
        for look in worn
        if look.slot is not Slot.CLASS
    ]
    return frame.screen(
        turn,
        "Wardrobe",
        lead,
        listing.standstill(turn),
        listing.section("Worn", *(_line(game.content, look) for look in worn)),
        "*What is worn at dawn counts for the whole day. A change takes effect at the next.*",
        listing.section("Ready to wear", words.capital(", ".join(table[k].name for k in keys))),
        _to_earn(game),
        rows=[
            Menu("Put on…", wear),
            Menu("Take off…", take_off),
            pager,
            [Button("Profile", ProfilePage())],
        ],
        picture=art.run_card(game),
    )


def dressed(turn: Turn[str]) -> Screen:
    name = words.name(turn.game.content, turn.result)
    return wardrobe(turn, lead=frame.outcome(turn, f"Put on the {name}."))


def bared(turn: Turn[None], slot: Slot) -> Screen:
    return wardrobe(turn, lead=frame.outcome(turn, f"The {slot} slot is bare."))


def _about(content: Content, look: Look) -> str:
    slot = "the calling's signature" if look.slot is Slot.CLASS else look.slot
    return words.dotted(slot, effect_words.lasting(content, look.effects))


def _in_place_of(game: Game, key: str) -> str:
    looks = game.content.looks
    worn = game.run.cosmetics_loadout.get(looks[key].slot)
    return f"in place of the {looks[worn].name}" if worn else ""


def _line(content: Content, look: Look) -> str:
    return f"**{words.capital(look.name)}** · {_about(content, look)}"


def _to_earn(game: Game) -> str:
    locked = [
        (
            done / look.deed.at_least,
            look.name,
            need_words.requirement(game.content, look.deed, done),
        )
        for look in game.content.looks.values()
        if look.deed and (done := unlocks.progress(game, look.deed)) < look.deed.at_least
    ]
    locked.sort(key=lambda entry: -entry[0])
    rest = len(locked[_DEEDS_LISTED:])
    return listing.section(
        "To earn",
        *(f"🔒 {words.capital(name)}: {deed}" for _, name, deed in locked[:_DEEDS_LISTED]),
        f"*And {rest} more, in `/help looks`.*" if rest else "",
    )
