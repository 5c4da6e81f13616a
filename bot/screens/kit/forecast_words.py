"""Describes the forecast: when the digger will die if left alone, and what else is at risk.

"The line" is the digger's family. A breach is the Maw (the monster) breaking through the gate.
"""

from bot.screens.kit import time_words, words
from bot.turns.turn import Turn
from game.core import Game
from game.idle import status, try_move
from game.idle.forecast import ends_at, is_near
from game.idle.try_move import TimeGain, TimeLoss
from game.state.run import Cause
from game.state.save import Forecast, NoHeir
from game.state.siege import Front
from game.systems.digger import death
from game.systems.siege import maw
from game.systems.stores import survival
from game.units import FOOD, HP, WATER, ceil_div

_DEATH_TEMPLATES = {
    Cause.MAW_BREACH: "{digger} falls to the Maw **{when}**",
    Cause.STARVATION_AWAY: "{digger} starves **{when}**",
    Cause.DEHYDRATION_AWAY: "{digger} dies of thirst **{when}**",
    Cause.STARVATION_DEHYDRATION_AWAY: "{digger} dies of hunger and thirst **{when}**",
}

_LINE_END_WARNINGS = {
    NoHeir.SCATTERED: "**Another breach ends the line.**",
    NoHeir.SEALED: "**A breach ends the line:** the door of the refuge will be sealed.",
    NoHeir.NOT_ALLOWED: "**The next death ends the line:** the run allows no heir.",
    NoHeir.NOBODY_LEFT: "**The next death ends the line:** nobody will be left to carry on.",
}


def time_left(turn: Turn[object]) -> str:
    """Say how long the digger has (or why the clock is stopped), and if the line ends then."""
    return words.lines(_time_left_text(turn), line_end_warning(turn.game))


def _time_left_text(turn: Turn[object]) -> str:
    game, forecast, digger = turn.game, turn.game.save.forecast, words.digger(turn.game)
    if game.save.refuge.is_sealed:
        return "The door is sealed, and the line has ended."
    if game.run.is_dead:
        return f"{digger} has fallen, and the clock stands still."
    if game.run.tutorial_clock_frozen:
        return "The clock is stopped until you choose a calling. Nothing can hurt you yet."
    if forecast.death_at is None:  # No death comes before the horizon, where the forecast stops.
        fate = f"{digger} lasts **more than {time_words.until(turn, forecast.horizon)}**"
    else:
        template = _DEATH_TEMPLATES[forecast.cause or Cause.MAW_BREACH]
        fate = template.format(digger=digger, when=time_words.when(turn, forecast.death_at))
    if game.save.clock.is_paused:
        return f"Once the clock runs again, {fate}."
    if forecast.death_at is None:
        return f"Left alone, {fate}."
    return f"Left alone, {fate} ({time_words.timestamp(turn.unix(forecast.death_at), 'f')})."


def change_line(turn: Turn[object]) -> str:
    """Say how the action changed the time until death, or return "" if it did not matter."""
    game = turn.game
    gain = try_move.compare(turn.forecast_before, game.save.forecast)
    if game.run.is_dead or -try_move.MIN_SHOWN_SECONDS < gain.seconds <= 0:
        return ""
    if gain.seconds > 0:
        return f"That bought {gain_span(turn, gain)}."
    closer = f"That brought the end {gain_span(turn, gain)} closer."
    return words.sentences(closer, wall_goods_note(game))


def loss_warning(turn: Turn[object], loss: TimeLoss | None) -> str:
    """Say how much closer a move would bring the death, and what it would leave."""
    if loss is None:
        return ""
    subject = "If it turns out badly, that" if loss.at_worst else "That"
    span = gain_span(turn, TimeGain(loss.seconds, loss.at_least))
    left = time_words.until(turn, ends_at(loss.after))
    return words.lines(
        f"⚠️ {subject} would bring the end {span} closer, and leave you **{left}**.",
        line_end_warning(turn.game, loss.after) if is_near(turn.game, loss.after) else "",
    )


def gain_span(turn: Turn[object], gain: TimeGain) -> str:
    """Word the size of a gain or a loss, in bold."""
    return f"{'more than ' if gain.at_least else ''}**{time_words.span(turn, abs(gain.seconds))}**"


def estimate_text(turn: Turn[object], gain: TimeGain, sign: str = "+") -> str:
    """Describe how far a move would put off the death: `about +9 h`. `sign` goes before a gain."""
    span = time_words.span(turn, abs(gain.seconds))
    return f"{'at least' if gain.at_least else 'about'} {'−' if gain.seconds < 0 else sign}{span}"


def wall_goods_note(game: Game) -> str:
    """Explain a shorter forecast, if the action spent goods that villagers would raise as wall."""
    orders, tally = game.save.standing_orders, game.tally
    if not orders.unlocked or tally.walls_raised or game.save.forecast.cause != Cause.MAW_BREACH:
        return ""
    spent = words.names(game.content, (k for k in tally.resources_spent if k in orders.materials))
    return f"The villagers would have put that {spent} in the wall." if spent else ""


def line_end_warning(game: Game, forecast: Forecast | None = None) -> str:
    """Warn if the next death ends the family line. `forecast` defaults to the run's own."""
    if death.line_has_ended(game):
        return ""
    refuge, forecast = game.save.refuge, forecast or game.save.forecast
    reason = forecast.no_heir if is_near(game, forecast) and not game.run.is_dead else None
    if reason is None and refuge.seals_at_breach and refuge.souls:
        reason = NoHeir.SEALED
    if reason is None and death.next_breach_is_last(game):
        reason = NoHeir.SCATTERED
    return f"⚠️ {_LINE_END_WARNINGS[reason]}" if reason else ""


def danger_lines(turn: Turn[object]) -> list[str]:
    """Warn of each unwalled gate that the Maw has reached, and of food or water running out."""
    game = turn.game
    if game.run.is_dead or game.run.tutorial_clock_frozen:
        return []
    gates = [_gate_warning(game, front) for front in maw.unwalled_fronts(game)]
    return [f"⚠️ {text}" for text in (*gates, _famine_warning(turn)) if text]


def _gate_warning(game: Game, front: Front) -> str:
    side = f"{front.side} " if len(game.save.maw.fronts) > 1 else ""
    doing = "eating" if game.is_ticking and maw.current_bite(game, front) else "at"
    return (
        f"**There is no {side}wall, and the Maw is {doing} the gate,** which has "
        f"{ceil_div(front.gate_hp, HP):,} HP left."
    )


def _famine_warning(turn: Turn[object]) -> str:
    """Warn if the villagers' food or water is gone, or will be within a warning DM's lead time."""
    game, forecast = turn.game, turn.game.save.forecast
    soon = game.save.clock.seconds + status.warning_lead(game)
    lacking, details = [], []
    for good, out_at in ((FOOD, forecast.food_out_at), (WATER, forecast.water_out_at)):
        if survival.supply(game, good).short:
            lacking.append(good)
            details.append(f"The {good} has run out.")
        elif out_at is not None and out_at <= soon:
            lacking.append(good)
            details.append(f"The {good} runs out in {time_words.until(turn, out_at)}.")
    if not (lacking and game.save.village.population):
        return ""
    warning = f"**Villagers will die without {words.series(lacking)}.**"
    return words.sentences(warning, *details, "`/gather` some.")
