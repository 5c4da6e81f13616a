"""The screens of Black Hollow, a push-your-luck dungeon: its entrance, chambers and the return.

`message` is shown at the top, and is usually an action's result.
"""

from discord import ButtonStyle

from bot.routes.encounters import EnterHollow, LeaveHollow, TakeDoor
from bot.screens.kit import forecast_words, frame, listing, time_words, words
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death
from bot.turns.turn import Turn
from game.lifecycle import hollow
from game.state.digger import Expedition
from game.units import FOOD, WATER

_TITLE = "Black Hollow"


def black_hollow(turn: Turn[object], message: str = "") -> Screen:
    if expedition := turn.game.save.hollow.expedition:
        return _chamber_screen(turn, expedition, message)
    return _entrance_screen(turn, message)


def after_move(turn: Turn[hollow.TripResult | None]) -> Screen:
    return _return_screen(turn, turn.result) if turn.result else black_hollow(turn)


def _return_screen(turn: Turn[object], trip: hollow.TripResult) -> Screen:
    """Show the trip's result, and below it what happened in the village meanwhile."""
    game = turn.game
    if not trip.chambers:
        return _entrance_screen(turn, "**You turned back at the mouth.** No time has passed.")
    loot, chambers = words.goods(game.content, trip.loot), trip.chambers
    if trip.banked:
        action = f"You climbed out with the loot of {words.count(chambers, 'chamber')}."
        result = frame.result_text(turn, action)
    else:
        dropped = f"Dropped in the dark: {loot}." if loot else "You had nothing to drop."
        action = f"Something woke in the {words.ordinal(chambers)} chamber, and you ran."
        result = frame.result_text(turn, action, dropped)
    away = time_words.span(turn, hollow.seconds_away(game, chambers))
    return frame.screen(
        turn,
        _TITLE,
        "**You came home to a grave.** The panel tells how it happened."
        if game.run.is_dead
        else words.lines(forecast_words.time_left(turn), _cooldown_line(turn)),
        lead=f"{result}\nThe trip took {away}.",
        rows=[death.next_buttons(game) if game.run.is_dead else [], frame.GO_TO],
    )


def _entrance_screen(turn: Turn[object], message: str) -> Screen:
    game, rules = turn.game, turn.game.rules.hollow
    needs = listing.unmet_text(game, rules.needs)
    why_closed = (
        listing.cannot_act_line(turn)
        or (f"🔒 To find the way in, {needs}." if needs else "")
        or _cooldown_line(turn)
        or ("The way opens once you choose a `/calling`." if game.run.tutorial_clock_frozen else "")
    )
    enter = Button("Go down", EnterHollow(), ButtonStyle.primary)
    chamber_time = time_words.span(turn, rules.chamber_seconds)
    cooldown = time_words.span(turn, rules.sealed_seconds)
    return frame.screen(
        turn,
        _TITLE,
        message,
        "*A stair under the village, older than the village.*\n"
        f"It has {words.count(rules.chambers, 'chamber')}, each richer and riskier than the last. "
        "Turn for home and you keep the loot. Bust, and you drop it all. Either way the village "
        f"lives through **{chamber_time}** for each chamber, at once "
        f"and without you. Then the way is sealed for {cooldown}.",
        why_closed
        or words.lines(
            forecast_words.time_left(turn), "The clock stops while you choose your way."
        ),
        rows=[[] if why_closed else [enter], frame.GO_TO],
    )


def _chamber_screen(turn: Turn[object], expedition: Expedition, message: str) -> Screen:
    game, content, entered = turn.game, turn.game.content, expedition.chambers
    title, place, go_home, leave_label = _TITLE, "You stand at the stair's head.", "", "Turn back"
    if entered:
        chamber = content.chambers[hollow.chamber(game, entered)]
        title = words.dotted(_TITLE, f"chamber {entered} of {game.rules.hollow.chambers}")
        place = f"**{words.capital(chamber.name)}.** *{chamber.blurb}*"
        kept = f"You keep {words.goods(content, expedition.loot)}."
        go_home = listing.section("Home now", kept, _survival_line(turn, entered))
        leave_label = "Bank and go home"
    doors, door_lines = [], []
    for choice in hollow.door_options(game):
        name, risk = content.doors[choice.door].name, words.percent(choice.risk)
        doors.append(Button(f"{name} ({risk} risk)", TakeDoor(choice.door)))
        door_lines.append(f"{name}: {words.goods(content, choice.loot, '+')}, **{risk}** to bust")
    if doors:
        go_on = listing.section("One chamber more", *door_lines, _survival_line(turn, entered + 1))
    else:
        go_on = "This is the bottom. There is only the way back."
    rows = [doors, [Button(leave_label, LeaveHollow(), ButtonStyle.success)]]
    paragraphs = [message, place, go_home, go_on, forecast_words.line_end_warning(game)]
    return frame.screen(turn, title, *paragraphs, rows=rows)


def _survival_line(turn: Turn[object], chambers: int) -> str:
    game, forecast = turn.game, turn.game.save.forecast
    seconds = hollow.seconds_away(game, chambers)
    away, back_at = f"{time_words.span(turn, seconds)} away", game.save.clock.seconds + seconds
    if not hollow.survives_trip(game, chambers):
        return f"⚠️ {away}: **the village will not last.** You would come home to a grave."
    runs_out_at = {FOOD: forecast.food_out_at, WATER: forecast.water_out_at}
    gone = words.series(key for key, at in runs_out_at.items() if at is not None and at <= back_at)
    if forecast.death_at:
        spare = time_words.span(turn, forecast.death_at - back_at)
        lasts = f"{away}: the village will last, with {spare} to spare."
    else:
        lasts = f"{away}: the village will last."
    return words.sentences(lasts, f"It runs out of {gone}." if gone else "")


def _cooldown_line(turn: Turn[object]) -> str:
    opens_at = turn.game.save.hollow.opens_at
    is_sealed = opens_at > turn.game.save.clock.seconds
    return f"The way is sealed. It opens {time_words.when(turn, opens_at)}." if is_sealed else ""
