"""The demo's server: neighbours who have played for some days, and a tour of what they left."""

from collections.abc import Iterator
from typing import NamedTuple

import discord

from bot.demo.neighbours import Habit, Neighbour, buttons, live_through
from bot.demo.stage import Stage
from bot.routes import Route
from bot.routes.bell import AnswerBell
from bot.routes.contests import SeasonBoard
from bot.routes.hold import StandWatch
from game.units import HOUR

HABITS = (
    Habit(name="Dormouse (scripted)", calling="hunter", hours_away=60, rings_bell=True),
    Habit(name="Pebble (scripted)", calling="mason", hours_away=19, presses=4, watches=1),
    Habit(
        name="Thistle (scripted)",
        calling="miner",
        hours_away=11,
        presses=3,
        answers_bells=True,
    ),
)
LONGEST_PROLOGUE_HOURS = 120
LIVED_HOURS = 96
"""In a longer skip the neighbours come only towards its end, so a year still passes quickly."""


class Stop(NamedTuple):
    """A post that is worth a newcomer's look."""

    kind: str
    lead: str
    post: discord.Message


_TOUR: tuple[tuple[str, type[Route], str], ...] = (
    ("bell", AnswerBell, "A neighbour's bell is ringing. Answer it."),
    ("siege", StandWatch, "The server's Hold is under siege. Stand a watch."),
    ("chronicle", SeasonBoard, "The chronicle tells the day's news. Read it."),
)


class Village:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.channel = stage.guild.create_text_channel("village")
        self.backstage = stage.guild.create_text_channel("backstage")
        """Where the neighbours type. It is not shown, or their panels would bury everything."""
        self._neighbours = [
            Neighbour(stage, habit, stage.join(habit.name, admin=True), self.backstage)
            for habit in HABITS
        ]

    async def settle(self) -> None:
        """Live until the careless neighbour's bell rings. By then there is a siege, and news."""
        await self._neighbours[-1].command("server", chronicle=self.channel)
        for _ in range(LONGEST_PROLOGUE_HOURS):
            await self.let_pass(HOUR / self._stage.settings.pace)
            if any(stop.kind == "bell" for stop in self.tour()):
                return

    async def let_pass(self, seconds: float) -> None:
        stage = self._stage
        if (unlived := seconds - LIVED_HOURS * HOUR / stage.settings.pace) > 0:
            await stage.skip(unlived)
            seconds -= unlived
        await live_through(stage, self._neighbours, self.channel, seconds)

    def tour(self) -> Iterator[Stop]:
        """The latest post of each kind. The bell is first, since it does not ring for long."""
        posts = [post for post in reversed(self.channel.history()) if not post.interaction_metadata]
        for kind, route, lead in _TOUR:
            if post := next((post for post in posts if buttons(self._stage, post, route)), None):
                yield Stop(kind, lead, post)
