"""Gathering."""

from bot.routes.work import Gather
from bot.screens.kit import forecast_words, frame, icons, timers, words
from bot.screens.kit.guidance import first_steps
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.systems.digger import gathering, hands
from game.systems.stores import goods, survival
from game.units import FOOD, RATION, WATER


def surface(turn: Turn[object], did: str = "") -> Screen:
    game = turn.game
    beat, shifts, kinds = first_steps(game), hands.shifts(game), forage(game)
    at_hand = [kind for kind in kinds if shifts and not gathering.obstacle(game, kind[0])]
    gives = {key: entry.gives for key, entry in game.content.forage.items()}
    whole_day = [
        Option(f"{name} ×{shifts}", Gather(key, shifts), detail, icon=gives[key])
        for key, name, detail in at_hand
    ]
    return frame.screen(
        turn,
        "The surface",
        did,
        beat.text,
        words.lines(
            *(icons.beside(gives[key], f"**{name}** · {detail}") for key, name, detail in kinds)
        ),
        words.lines(
            forecast_words.left(turn),
            "" if game.run.tutorial_clock_frozen else f"🍞 {timers.supplies(turn)}",
            f"⛏️ {timers.shifts(turn)}",
            timers.conditions(game),
        ),
        rows=[
            beat.buttons,
            [Button(name, Gather(key), icon=gives[key]) for key, name, _ in at_hand],
            Menu(f"Spend all {shifts} shifts on…", whole_day if shifts > 1 else []),
        ],
    )


def forage(game: Game) -> list[tuple[str, str, str]]:
    """The id and name of each thing to gather, with a shift's yield and the stock."""
    return [
        (key, words.capital(entry.name), _detail(game, key))
        for key, entry in game.content.forage.items()
    ]


def _detail(game: Game, key: str) -> str:
    entry, rocks = game.content.forage[key], game.save.hands.rocks
    if entry.finite and not rocks:
        return "none left, and they do not grow back"
    good, held = entry.gives, goods.held(game, entry.gives)
    brings = f"+{words.amount(game.content, good, gathering.shift_yield(game, key))} a shift"
    if good not in (FOOD, WATER):
        return words.dotted(brings, f"{held:,} in store", f"{rocks} left" if entry.finite else "")
    room, free = survival.store_room(game, good), survival.room_left(game, good) // RATION
    overflows = free < gathering.shift_yield(game, key) * hands.shifts(game)
    limit = f"only {free:,} more will fit" if free else "no room for more"
    return words.dotted(brings, f"{held:,}/{room // RATION:,} in store", limit if overflows else "")
