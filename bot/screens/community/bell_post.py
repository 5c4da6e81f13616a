"""A bell in a server's channel, and the reply to one who answers it."""

from discord import ButtonStyle, Embed

from bot.art.belfry import belfry
from bot.routes.bell import AnswerBell
from bot.screens.kit import bell_words, frame, stakes, time_words, words
from bot.screens.kit.screen import Button, Screen
from bot.turns.belfry import Call
from bot.turns.turn import Turn
from db.bells import Bell, Outcome
from game.state.run import Cause
from game.systems.digger import hands

_RINGING, _SAFE, _SILENT = 0xE0762F, 0x5C9E5A, 0x4A3A5C
_DANGERS: dict[str | None, str] = {
    Cause.MAW_BREACH: "The Maw breaks through **{when}**.",
    Cause.STARVATION_AWAY: "Hunger ends it **{when}**.",
    Cause.DEHYDRATION_AWAY: "Thirst ends it **{when}**.",
    Cause.STARVATION_DEHYDRATION_AWAY: "Hunger and thirst end it **{when}**.",
}
_CRIES = (
    "**{player}** is away, and a village of {souls} calls for help on day {day}.",
    "Day {day}, and no sign of **{player}**. Someone among {souls} has run for the rope.",
    "It carries across the valley from **{player}**'s village: {souls}, on day {day}.",
    "**{player}** has kept {souls} alive until day {day}, and is not there to see the danger.",
)
_YOURS = "/settings bell:true gives your own village a bell."


def ringing(call: Call) -> Screen:
    bell, turn = call.bell, call.turn
    left = bell.room - len(bell.answers)
    each = time_words.span(turn, turn.game.content.bell.hold_seconds)
    title = f"{words.capital(_whose(bell))} bell is ringing"
    shown = Embed(title=f"🔔 {title}", colour=_RINGING)
    shown.description = frame.fitted(
        [
            words.lines(_cry(call), _end(call), stakes.of_line(turn.game)),
            words.lines(
                f"{bell_words.who(bell.answers)} answered." if bell.answers else "",
                f"Give one shift, and their clock is held for {each}. "
                f"There is room for {words.count(left, 'answer')}."
                if left
                else "All the help that can come has come. The rest is up to them.",
            ),
        ]
    )
    shown.set_footer(text=_YOURS)
    picture = frame.attach(shown, belfry(len(bell.answers), bell.room))
    answer = Button("Answer the bell", AnswerBell(bell.id), ButtonStyle.success, "🔔")
    return Screen([shown], [[answer] if left else []], picture, content=f"{title}.")


def over(bell: Bell | None) -> Screen:
    if bell is None:
        return Screen([Embed(title="A bell has fallen silent", colour=_SILENT)])
    digger = words.plain(bell.digger) if bell.player_name else "The digger"
    helpers = bell_words.who(bell.answers)
    came = f"{helpers} answered." if helpers else ""
    title, colour = f"{words.capital(_whose(bell))} bell has fallen silent", _SILENT
    match bell.outcome:
        case Outcome.SAVED:
            title, colour = f"{digger} was saved by the bell", _SAFE
            told, came = f"{helpers} held off the end just long enough.", ""
        case Outcome.SAFE:
            title, colour = f"{digger} came back in time", _SAFE
            told = f"The bell rang on day {bell.day:,}, and the danger has passed."
        case Outcome.FELL:
            told = f"{digger} did not come back in time."
        case _:
            told = "It needs no more answers."
    shown = Embed(title=title, description=words.lines(told, came), colour=colour)
    shown.set_footer(text=_YOURS)
    if colour != _SAFE:
        return Screen([shown])
    dawn = belfry(len(bell.answers), bell.room, is_over=True)
    return Screen([shown], attachment=frame.attach(shown, dawn))


def answered(turn: Turn[object], before: Call, after: Call | None) -> Screen:
    """`after` is None if the bell has ended since."""
    game = turn.game
    held = time_words.span(before.turn, game.content.bell.hold_seconds)
    did = f"You gave a shift, and {_whose(before.bell)} clock is held for {held}."
    return frame.page(
        turn,
        "🔔 You answered the bell",
        frame.outcome(turn, did, _end(after) if after else ""),
        words.dotted(
            f"Shifts left: **{hands.shifts(game)}**",
            f"Bells answered: **{game.profile.bells_answered:,}**",
        ),
        rows=[[frame.HOME]],
    )


def _whose(bell: Bell) -> str:
    return f"{words.plain(bell.digger)}'s" if bell.player_name else "a neighbour's"


def _cry(call: Call) -> str:
    game, name = call.turn.game, call.bell.player_name
    if name is None:
        return "A digger is away, and the village calls for help."
    souls = words.count(game.save.village.population, "soul")
    cry = _CRIES[call.bell.id % len(_CRIES)]
    return cry.format(player=words.plain(name), souls=souls, day=f"{call.bell.day:,}")


def _end(call: Call) -> str:
    ahead = call.turn.game.save.forecast
    moment = call.turn.unix(ahead.death_at or ahead.horizon)
    when = f"{time_words.stamp(moment)} ({time_words.stamp(moment, 't')})"
    return _DANGERS[ahead.cause or Cause.MAW_BREACH].format(when=when)
