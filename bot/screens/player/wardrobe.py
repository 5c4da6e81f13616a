"""The wardrobe: the looks (clothes, hair and so on) that a digger wears, owns or can unlock."""

from bot import art
from bot.routes.navigation import ProfilePage
from bot.routes.player import TakeOff, Wardrobe, Wear
from bot.screens.kit import effect_words, frame, listing, unlock_words, words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.content import Content
from game.content.progression import Look, Slot
from game.core import Game
from game.systems import unlocks
from game.systems.digger import looks

_MAX_LOCKED_LISTED = 5


def wardrobe(turn: Turn[object], page: int = 0, message: str = "") -> Screen:
    game, table = turn.game, turn.game.content.looks
    worn_ids = game.run.cosmetics_loadout.values()
    worn = [look for key, look in table.items() if key in worn_ids]
    unworn = [key for key in table if key not in worn_ids and looks.is_unlocked(game, key)]
    keys, pager = listing.page_of(unworn, page, Wardrobe)
    wear = [
        Option(words.capital(table[key].name), Wear(key), _option_text(game, key)) for key in keys
    ]
    take_off = [
        Option(f"Take off the {look.name}", TakeOff(look.slot))
        for look in worn
        if look.slot is not Slot.CLASS  # That look comes with the digger's class (calling).
    ]
    worn_lines = [
        f"**{words.capital(look.name)}** · {_slot_and_effects(game.content, look)}" for look in worn
    ]
    return frame.screen(
        turn,
        "Wardrobe",
        message,
        listing.cannot_act_line(turn),
        listing.section("Worn", *worn_lines),
        "*What is worn at dawn counts for the whole day. A change takes effect at the next.*",
        listing.section("Ready to wear", words.capital(", ".join(table[k].name for k in keys))),
        _locked_looks_text(game),
        rows=[
            Menu("Put on…", wear),
            Menu("Take off…", take_off),
            pager,
            [Button("Profile", ProfilePage())],
        ],
        picture=art.run_card(game),
    )


def after_put_on(turn: Turn[str]) -> Screen:
    name = words.name(turn.game.content, turn.result)
    return wardrobe(turn, message=frame.result_text(turn, f"Put on the {name}."))


def after_take_off(turn: Turn[None], slot: Slot) -> Screen:
    return wardrobe(turn, message=frame.result_text(turn, f"The {slot} slot is bare."))


def _slot_and_effects(content: Content, look: Look) -> str:
    slot = "the calling's signature" if look.slot is Slot.CLASS else look.slot
    return words.dotted(slot, effect_words.describe(content, look.effects))


def _option_text(game: Game, key: str) -> str:
    table = game.content.looks
    worn = game.run.cosmetics_loadout.get(table[key].slot)
    replaces = f"in place of the {table[worn].name}" if worn else ""
    return listing.fit_to_entry(words.dotted(_slot_and_effects(game.content, table[key]), replaces))


def _locked_looks_text(game: Game) -> str:
    """List the locked looks whose requirements are closest to being met."""
    locked = []  # Pairs of the fraction done and the look's line.
    for look in game.content.looks.values():
        need = look.unlocked_by
        if need and (done := unlocks.progress(game, need)) < need.at_least:
            task = unlock_words.describe(game.content, need, done)
            locked.append((done / need.at_least, f"🔒 {words.capital(look.name)}: {task}"))
    locked.sort(key=lambda entry: -entry[0])
    rest = len(locked[_MAX_LOCKED_LISTED:])
    return listing.section(
        "To earn",
        *(line for _, line in locked[:_MAX_LOCKED_LISTED]),
        f"*And {rest} more, in `/help looks`.*" if rest else "",
    )
