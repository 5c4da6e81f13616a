"""The gathering screen, where a shift (an action point) is spent on food, water, wood or rocks."""

from bot.routes.work import Gather
from bot.screens.kit import forecast_words, frame, icons, timers, words
from bot.screens.kit.guidance import first_steps
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.systems.digger import gathering, hands
from game.systems.stores import goods, survival
from game.units import FOOD, RATION, WATER


def surface(turn: Turn[object], message: str = "") -> Screen:
    game = turn.game
    tutorial_step, shifts, choices = first_steps(game), hands.shifts(game), forage(game)
    available = [choice for choice in choices if shifts and not gathering.obstacle(game, choice[0])]
    gives = {key: entry.gives for key, entry in game.content.forage.items()}
    spend_all = [
        Option(f"{name} ×{shifts}", Gather(key, shifts), detail, icon=gives[key])
        for key, name, detail in available
    ]
    return frame.screen(
        turn,
        "The surface",
        message,
        tutorial_step.text,
        words.lines(
            *(icons.beside(gives[key], f"**{name}** · {detail}") for key, name, detail in choices)
        ),
        words.lines(
            forecast_words.left(turn),
            "" if game.run.tutorial_clock_frozen else f"🍞 {timers.supplies(turn)}",
            f"⛏️ {timers.shifts(turn)}",
            timers.conditions(game),
        ),
        rows=[
            tutorial_step.buttons,
            [Button(name, Gather(key), icon=gives[key]) for key, name, _ in available],
            Menu(f"Spend all {shifts} shifts on…", spend_all if shifts > 1 else []),
        ],
    )


def forage(game: Game) -> list[tuple[str, str, str]]:
    """Return the id, name and detail (yield per shift, and stock) of each thing to gather."""
    return [
        (key, words.capital(entry.name), _yield_and_stock(game, key))
        for key, entry in game.content.forage.items()
    ]


def _yield_and_stock(game: Game, key: str) -> str:
    entry, rocks = game.content.forage[key], game.save.hands.rocks
    if entry.finite and not rocks:
        return "none left, and they do not grow back"
    good, stock = entry.gives, goods.held(game, entry.gives)
    gain = f"+{words.amount(game.content, good, gathering.shift_yield(game, key))} a shift"
    if good not in (FOOD, WATER):
        return words.dotted(gain, f"{stock:,} in store", f"{rocks} left" if entry.finite else "")
    capacity = survival.store_room(game, good) // RATION
    free = survival.room_left(game, good) // RATION
    overflows = free < gathering.shift_yield(game, key) * hands.shifts(game)
    limit = f"only {free:,} more will fit" if free else "no room for more"
    return words.dotted(gain, f"{stock:,}/{capacity:,} in store", limit if overflows else "")
