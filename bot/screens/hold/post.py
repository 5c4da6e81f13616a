"""The channel post about a siege of the Hold (the server's fortress), during it and after it.

A watch is one player's contribution to the defence.
"""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.routes.community import HoldPage, HoldRanks, StandWatch
from bot.screens.hold import report
from bot.screens.kit import words
from bot.screens.kit.screen import Button, Screen
from bot.turns.holds import HoldView
from db.holds import NamedWatch
from game.state.hold import GateSide

_STAND_WATCH = Button("Stand watch", StandWatch(), ButtonStyle.success, "🛡️")
_NAVIGATION = [Button("My watches", HoldPage()), Button("Ranking", HoldRanks())]
_FOOTER = "A watch raises the best that you have for that gate. It costs your own run nothing."


def under_way(view: HoldView, latest_watches: Sequence[NamedWatch]) -> Screen:
    embed, picture = report.embed(view, latest_watches)
    embed.set_footer(text=_FOOTER)
    gates = [Button(f"{words.capital(gate)} gate", StandWatch(gate)) for gate in GateSide]
    return Screen([embed], [[_STAND_WATCH, *gates], _NAVIGATION], picture)


def over(view: HoldView, siege_number: int) -> Screen:
    """Return the post for a finished siege. It is never edited again, so it names nobody."""
    ended = view.hold.last if view.hold.last and view.hold.last.number == siege_number else None
    embed = Embed(
        title=words.dotted("The Hold", f"Siege {siege_number:,} is over"),
        description=words.lines(
            report.outcome(ended) if ended else "",
            "The Hold then fell asleep. A watch wakes it." if view.hold.is_asleep else "",
        ),
        colour=report.HELD if ended and not ended.fell else report.ASLEEP,
    )
    return Screen([embed], [[_STAND_WATCH, *_NAVIGATION]])
