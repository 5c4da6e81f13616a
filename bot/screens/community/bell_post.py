"""The channel post for a bell, and the reply to a member who answers it.

A bell is a call for help that rings when an absent player's digger is close to death. Another
member answers by giving up one shift (an action point), which delays that death.
"""

from discord import ButtonStyle, Embed

from bot.art.bell import bell_picture
from bot.routes.community import AnswerBell
from bot.screens.kit import bell_words, forecast_words, frame, time_words, words
from bot.screens.kit.screen import Button, Screen
from bot.turns.bell_answers import RingingBell
from bot.turns.turn import Turn
from db.bells import Bell, BellOutcome
from game.state.run import Cause
from game.systems.digger import hand_work

_RINGING_COLOUR, _SAFE_COLOUR, _SILENT_COLOUR = 0xE0762F, 0x5C9E5A, 0x4A3A5C
_DEATH_FORECASTS: dict[str | None, str] = {
    Cause.MAW_BREACH: "The Maw breaks through **{when}**.",
    Cause.STARVATION_AWAY: "Hunger ends it **{when}**.",
    Cause.DEHYDRATION_AWAY: "Thirst ends it **{when}**.",
    Cause.STARVATION_DEHYDRATION_AWAY: "Hunger and thirst end it **{when}**.",
}
_OPENING_LINES = (  # A bell's id picks one, so that edits of its post keep the same line.
    "**{player}** is away, and a village of {souls} calls for help on day {day}.",
    "Day {day}, and no sign of **{player}**. Someone among {souls} has run for the rope.",
    "It carries across the valley from **{player}**'s village: {souls}, on day {day}.",
    "**{player}** has kept {souls} alive until day {day}, and is not there to see the danger.",
)
_FOOTER = "/settings bell:true gives your own village a bell."


def ringing_post(ringing: RingingBell) -> Screen:
    bell, turn = ringing.bell, ringing.turn
    answers_left = bell.max_answers - len(bell.answers)
    delay = time_words.span(turn, turn.game.content.bell.delay_seconds)
    title = f"{words.capital(_possessive(bell))} bell is ringing"
    danger = words.lines(
        _opening_line(ringing),
        _death_forecast_line(ringing),
        forecast_words.line_end_warning(turn.game),
    )
    credit = f"{bell_words.answerers_text(bell.answers)} answered." if bell.answers else ""
    appeal = (
        f"Give one shift, and their clock is held for {delay}. "
        f"There is room for {words.count(answers_left, 'answer')}."
        if answers_left
        else "All the help that can come has come. The rest is up to them."
    )
    embed = frame.new_embed(f"🔔 {title}", _RINGING_COLOUR, danger, words.lines(credit, appeal))
    embed.set_footer(text=_FOOTER)
    picture = frame.attach_picture(embed, bell_picture(len(bell.answers), bell.max_answers))
    button = Button("Answer the bell", AnswerBell(bell.id), ButtonStyle.success, "🔔")
    return Screen([embed], [[button] if answers_left else []], picture, content=f"{title}.")


def ended_post(bell: Bell | None) -> Screen:
    """Return the post for a bell that has stopped ringing. `bell` is None if it was deleted."""
    if bell is None:
        return Screen([Embed(title="A bell has fallen silent", colour=_SILENT_COLOUR)])
    digger = words.escape(bell.digger) if bell.player_name else "The digger"
    helpers = bell_words.answerers_text(bell.answers)
    credit = f"{helpers} answered." if helpers else ""
    title, colour = f"{words.capital(_possessive(bell))} bell has fallen silent", _SILENT_COLOUR
    match bell.outcome:
        case BellOutcome.SAVED:
            title, colour = f"{digger} was saved by the bell", _SAFE_COLOUR
            summary, credit = f"{helpers} held off the end just long enough.", ""
        case BellOutcome.SAFE:
            title, colour = f"{digger} came back in time", _SAFE_COLOUR
            summary = f"The bell rang on day {bell.day:,}, and the danger has passed."
        case BellOutcome.FELL:
            summary = f"{digger} did not come back in time."
        case _:
            summary = "It needs no more answers."
    embed = Embed(title=title, description=words.lines(summary, credit), colour=colour)
    embed.set_footer(text=_FOOTER)
    if colour != _SAFE_COLOUR:
        return Screen([embed])
    picture = bell_picture(len(bell.answers), bell.max_answers, is_over=True)
    return Screen([embed], attachment=frame.attach_picture(embed, picture))


def answered_screen(turn: Turn[object], before: RingingBell, after: RingingBell | None) -> Screen:
    """Return the reply to an answer, given the bell before it and after it (None if over)."""
    game = turn.game
    delay = time_words.span(before.turn, game.content.bell.delay_seconds)
    action = f"You gave a shift, and {_possessive(before.bell)} clock is held for {delay}."
    return frame.bare_screen(
        turn,
        "🔔 You answered the bell",
        frame.result_text(turn, action, _death_forecast_line(after) if after else ""),
        words.dotted(
            f"Shifts left: **{hand_work.shifts_left(game)}**",
            f"Bells answered: **{game.profile.bells_answered:,}**",
        ),
        rows=[[frame.HOME]],
    )


def _possessive(bell: Bell) -> str:
    return f"{words.escape(bell.digger)}'s" if bell.player_name else "a neighbour's"


def _opening_line(ringing: RingingBell) -> str:
    game, name = ringing.turn.game, ringing.bell.player_name
    if name is None:
        return "A digger is away, and the village calls for help."
    souls = words.count(game.save.village.population, "soul")
    template = _OPENING_LINES[ringing.bell.id % len(_OPENING_LINES)]
    return template.format(player=words.escape(name), souls=souls, day=f"{ringing.bell.day:,}")


def _death_forecast_line(ringing: RingingBell) -> str:
    forecast = ringing.turn.game.save.forecast
    moment = ringing.turn.unix(forecast.death_at or forecast.horizon)
    when = f"{time_words.timestamp(moment)} ({time_words.timestamp(moment, 't')})"
    return _DEATH_FORECASTS[forecast.cause or Cause.MAW_BREACH].format(when=when)
