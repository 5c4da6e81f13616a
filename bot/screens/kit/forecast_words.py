"""How long the digger has, and what an action did to that."""

from bot.screens.kit import stakes, time_words, words
from bot.turns.turn import Turn
from game.core import Game
from game.state.run import Cause

_DOOMS = {
    None: "{digger} lasts **more than {when}**",
    Cause.MAW_BREACH: "{digger} falls to the Maw **{when}**",
    Cause.STARVATION_AWAY: "{digger} starves **{when}**",
    Cause.DEHYDRATION_AWAY: "{digger} dies of thirst **{when}**",
    Cause.STARVATION_DEHYDRATION_AWAY: "{digger} dies of hunger and thirst **{when}**",
}
_A_TRIFLE = 60
"""Game seconds of forecast whose loss is not worth a line."""


def left(turn: Turn[object]) -> str:
    """How long the digger has and whether the line ends there, or why the clock is not running."""
    return words.lines(_time_left(turn), stakes.of_line(turn.game))


def _time_left(turn: Turn[object]) -> str:
    game, ahead = turn.game, turn.game.save.forecast
    if game.save.refuge.is_sealed:
        return "The door is sealed, and the line has ended."
    if game.run.is_dead:
        return f"{words.digger(game)} has fallen, and the clock stands still."
    if game.run.tutorial_clock_frozen:
        return "The clock is stopped until you choose a calling. Nothing can hurt you yet."
    if ahead.death_at is None:
        when = time_words.until(turn, ahead.horizon)
        fate = _DOOMS[None].format(digger=words.digger(game), when=when)
    else:
        doom = _DOOMS[ahead.cause or Cause.MAW_BREACH]
        fate = doom.format(digger=words.digger(game), when=time_words.when(turn, ahead.death_at))
    if game.save.clock.is_paused:
        return f"Once the clock runs again, {fate}."
    if ahead.death_at is None:
        return f"Left alone, {fate}."
    return f"Left alone, {fate} ({time_words.stamp(turn.unix(ahead.death_at), 'f')})."


def moved(turn: Turn[object]) -> str:
    """What the action did to the time left. Empty if it did nothing to it."""
    game, before = turn.game, turn.forecast_before
    now = game.save.forecast
    if before.death_at == now.death_at or game.run.is_dead:
        return ""
    if now.death_at is None:
        bought = time_words.span(turn, now.horizon - (before.death_at or 0))
        return f"That bought more than **{bought}**."
    if before.death_at is None:
        return "That brought the end into sight." if now.death_at <= before.horizon else ""
    change = time_words.span(turn, abs(now.death_at - before.death_at))
    if now.death_at > before.death_at:
        return f"That bought **{change}**."
    if before.death_at - now.death_at < _A_TRIFLE:
        return ""
    return words.sentences(f"That brought the end **{change}** closer.", meant_for_the_wall(game))


def meant_for_the_wall(game: Game) -> str:
    """Why a building or a trade can shorten the forecast."""
    orders, tally = game.save.standing_orders, game.tally
    if not orders.unlocked or tally.walls_raised or game.save.forecast.cause != Cause.MAW_BREACH:
        return ""
    spent = words.series(
        words.name(game.content, key) for key in tally.resources_spent if key in orders.materials
    )
    return f"The villagers would have put that {spent} in the wall." if spent else ""
