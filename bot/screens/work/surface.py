"""The gathering screen, where a shift (a unit of energy) buys food, water, wood or rocks."""

from bot.routes.work import Gather
from bot.screens.kit import forecast_words, frame, icons, timers, tutorial_words, words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.systems.digger import gathering, hand_work
from game.systems.stores import goods, survival
from game.units import FOOD, RATION, WATER


def gather_page(turn: Turn[object], message: str = "") -> Screen:
    game = turn.game
    tutorial_step = tutorial_words.opening_step(game)
    shifts, choices = hand_work.shifts_left(game), gather_choices(game)
    available = [
        (key, name, detail)
        for key, name, detail in choices
        if shifts and not gathering.why_refused(game, key)
    ]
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
            forecast_words.time_left(turn),
            "" if game.run.tutorial_clock_frozen else f"🍞 {timers.supplies_text(turn)}",
            f"⛏️ {timers.shifts_text(turn)}",
            timers.weather_and_surge_lines(game),
        ),
        rows=[
            tutorial_step.buttons,
            [Button(name, Gather(key), icon=gives[key]) for key, name, _ in available],
            Menu(f"Spend all {shifts} shifts on…", spend_all if shifts > 1 else []),
        ],
    )


def gather_choices(game: Game) -> list[tuple[str, str, str]]:
    """Return the id, name and detail (yield per shift, and stock) of each thing to gather."""
    return [
        (key, words.capital(entry.name), _yield_and_stock(game, key))
        for key, entry in game.content.forage.items()
    ]


def _yield_and_stock(game: Game, key: str) -> str:
    entry, rocks = game.content.forage[key], game.save.hands.rocks
    if entry.finite and not rocks:  # Rocks are the only finite thing to gather.
        return "none left, and they do not grow back"
    good, stock = entry.gives, goods.in_stock(game, entry.gives)
    gain = f"+{words.amount(game.content, good, gathering.shift_yield(game, key))} a shift"
    if good not in (FOOD, WATER):
        return words.dotted(gain, f"{stock:,} in store", f"{rocks} left" if entry.finite else "")
    capacity = survival.store_capacity(game, good) // RATION
    free = survival.free_capacity(game, good) // RATION
    overflows = free < gathering.shift_yield(game, key) * hand_work.shifts_left(game)
    limit = f"only {free:,} more will fit" if free else "no room for more"
    return words.dotted(gain, f"{stock:,}/{capacity:,} in store", limit if overflows else "")
