"""What a run is about to lose: its gate, its villagers or the line itself.

Each is read from the present state and the forecast, so it is told for as long as it is true.
"""

from bot.screens.kit import time_words, words
from bot.turns.turn import Turn
from game.core import Game
from game.idle import peril
from game.state.sections import Forecast, Front, NoHeir
from game.systems.digger import death
from game.systems.siege import maw
from game.systems.stores import survival
from game.units import FOOD, HP, WATER, ceil_div

_LINE_ENDS = {
    NoHeir.SCATTERED: "**Another breach ends the line.**",
    NoHeir.SEALED: "**A breach ends the line:** the door of the refuge will be sealed.",
    NoHeir.NOT_ALLOWED: "**The next death ends the line:** the run allows no heir.",
    NoHeir.NOBODY_LEFT: "**The next death ends the line:** nobody will be left to carry on.",
}


def of_line(game: Game, ahead: Forecast | None = None) -> str:
    """Goes with every death that a screen shows. `ahead` replaces the run's own forecast."""
    if death.line_has_ended(game):
        return ""
    refuge = game.save.refuge
    reason = None if game.run.is_dead else (ahead or game.save.forecast).no_heir
    if reason is None and refuge.seals_at_breach and refuge.souls:
        reason = NoHeir.SEALED
    if reason is None and death.next_breach_is_last(game):
        reason = NoHeir.SCATTERED
    return f"⚠️ {_LINE_ENDS[reason]}" if reason else ""


def dangers(turn: Turn[object]) -> list[str]:
    """A line for each bare gate that the Maw has reached, and for food or water that fails."""
    game = turn.game
    if game.run.is_dead or game.run.tutorial_clock_frozen:
        return []
    gates = [_gate(game, front) for front in maw.bare_gates(game)]
    return [f"⚠️ {text}" for text in (*gates, _famine(turn)) if text]


def _gate(game: Game, front: Front) -> str:
    side = f"{front.side} " if len(game.save.maw.fronts) > 1 else ""
    doing = "eating" if game.is_ticking and maw.bite_today(game, front) else "at"
    return (
        f"**There is no {side}wall, and the Maw is {doing} the gate,** which has "
        f"{ceil_div(front.gate_hp, HP):,} HP left."
    )


def _famine(turn: Turn[object]) -> str:
    """Stores that are empty, or that will be within the time of a warning."""
    game, ahead = turn.game, turn.game.save.forecast
    soon = game.save.clock.seconds + peril.lead(game)
    lacking, told = [], []
    for good, out_at in ((FOOD, ahead.food_out_at), (WATER, ahead.water_out_at)):
        if survival.supply(game, good).short:
            lacking.append(good)
            told.append(f"The {good} has run out.")
        elif out_at is not None and out_at <= soon:
            lacking.append(good)
            told.append(f"The {good} runs out in {time_words.until(turn, out_at)}.")
    if not (lacking and game.save.village.population):
        return ""
    doom = f"**Villagers will die without {words.series(lacking)}.**"
    return words.sentences(doom, *told, "`/gather` some.")
