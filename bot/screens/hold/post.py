"""The channel post that shows a siege of the Hold (the server's fortress), and its last edit."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.routes.community import HoldPage, HoldRanks, StandWatch
from bot.screens.hold import report
from bot.screens.kit import words
from bot.screens.kit.screen import Button, Screen
from bot.turns.holds import HoldView
from db.holds import NamedWatch
from game.state.hold import GateSide

_STAND = Button("Stand watch", StandWatch(), ButtonStyle.success, "🛡️")
_MORE = [Button("My watches", HoldPage()), Button("Ranking", HoldRanks())]
_HOW = "A watch raises the best that you have for that gate. It costs your own run nothing."


def under_way(turn: HoldView, sentries: Sequence[NamedWatch]) -> Screen:
    shown, picture = report.embed(turn, sentries)
    shown.set_footer(text=_HOW)
    gates = [Button(f"{words.capital(gate)} gate", StandWatch(gate)) for gate in GateSide]
    return Screen([shown], [[_STAND, *gates], _MORE], picture)


def over(turn: HoldView, number: int) -> Screen:
    """Return the post for a finished siege. It is never edited again, so it names nobody."""
    ended = turn.hold.last if turn.hold.last and turn.hold.last.number == number else None
    shown = Embed(
        title=words.dotted("The Hold", f"Siege {number:,} is over"),
        description=words.lines(
            report.outcome(ended) if ended else "",
            "The Hold then fell asleep. A watch wakes it." if turn.hold.is_asleep else "",
        ),
        colour=report.HELD if ended and not ended.fell else report.ASLEEP,
    )
    return Screen([shown], [[_STAND, *_MORE]])
