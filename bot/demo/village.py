"""Fills the demo's server with scripted players, so that a visitor sees the shared features.

Their play makes the bot post a bell (a dying player's call for help), a siege of the server's
fortress and a chronicle (the daily news). The "tour" points the visitor to those posts.
"""

from collections.abc import Iterator
from typing import NamedTuple

import discord

from bot.demo.neighbours import Habit, Neighbour, buttons, pass_time_with_visits
from bot.demo.sandbox import Sandbox
from bot.routes import Route
from bot.routes.bell import AnswerBell
from bot.routes.contests import SeasonBoard
from bot.routes.hold import StandWatch
from game.units import HOUR

HABITS = (
    Habit(name="Dormouse (scripted)", calling="hunter", hours_away=60, rings_bell=True),
    Habit(name="Pebble (scripted)", calling="mason", hours_away=19, presses=4, watches=1),
    Habit(name="Thistle (scripted)", calling="miner", hours_away=11, presses=3, answers_bells=True),
)
MAX_PROLOGUE_HOURS = 120
MAX_PLAYED_HOURS = 96
"""The scripted players play only the last hours of a longer skip, so that a year passes quickly."""


class TourStop(NamedTuple):
    """A post that is worth a newcomer's look."""

    kind: str
    lead: str  # the sentence that introduces it
    post: discord.Message


_TOUR: tuple[tuple[str, type[Route], str], ...] = (
    ("bell", AnswerBell, "A neighbour's bell is ringing. Answer it."),
    ("siege", StandWatch, "The server's Hold is under siege. Stand a watch."),
    ("chronicle", SeasonBoard, "The chronicle tells the day's news. Read it."),
)


class Village:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self.channel = sandbox.guild.create_text_channel("village")
        self.backstage = sandbox.guild.create_text_channel("backstage")
        """Where the scripted players type. It is hidden, or it would flood the visitor."""
        self._neighbours = [
            Neighbour(sandbox, habit, sandbox.join(habit.name, admin=True), self.backstage)
            for habit in HABITS
        ]

    async def play_prologue(self) -> None:
        """Pass time until a neighbour's bell rings. By then there are a siege and a chronicle."""
        await self._neighbours[-1].command("server", chronicle=self.channel)
        for _ in range(MAX_PROLOGUE_HOURS):
            await self.pass_time(HOUR / self._sandbox.settings.pace)
            if any(stop.kind == "bell" for stop in self.tour()):
                return

    async def pass_time(self, seconds: float) -> None:
        sandbox = self._sandbox
        if (unplayed := seconds - MAX_PLAYED_HOURS * HOUR / sandbox.settings.pace) > 0:
            await sandbox.skip(unplayed)
            seconds -= unplayed
        await pass_time_with_visits(sandbox, self._neighbours, self.channel, seconds)

    def tour(self) -> Iterator[TourStop]:
        """Yield the latest post of each kind. The bell is first, since it ends soonest."""
        posts = [post for post in reversed(self.channel.history()) if not post.interaction_metadata]
        for kind, route, lead in _TOUR:
            if post := next((post for post in posts if buttons(self._sandbox, post, route)), None):
                yield TourStop(kind, lead, post)
