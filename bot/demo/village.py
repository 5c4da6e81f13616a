"""Fills the demo's server with scripted players, so that a visitor sees the shared features.

Their play makes the bot post a bell (a dying player's call for help), a siege of the server's
fortress and a chronicle (the daily news). The "tour" points the visitor to those posts.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import discord
import simcord

from bot.demo.controls import Control, offered
from bot.demo.sandbox import SECONDS_PER_ACTION, Sandbox, answers, press
from bot.routes import Route, codec
from bot.routes.community import AnswerBell, SeasonBoard, StandWatch
from bot.routes.line import CarryOn, StartRun
from bot.routes.navigation import NewRun
from bot.routes.work import Work
from game.units import HOUR

_POSTS_READ = 6  # How many of the latest posts a scripted player searches for a bell.


@dataclass(frozen=True, kw_only=True)
class Habit:
    name: str
    calling: str  # character class
    hours_away: float  # game time between visits
    works: bool = False  # whether they press Work at a visit
    watches: int = 0  # how many times they defend the server's shared fortress at a visit
    answers_bells: bool = False
    rings_bell: bool = False


def buttons(sandbox: Sandbox, message: discord.Message, kind: type[Route]) -> list[Control]:
    return [
        control
        for control in offered(message)
        if control.value is None
        and isinstance(
            sandbox.bot.router.decode_route(codec.split(control.custom_id)[1], None), kind
        )
    ]


class Neighbour:
    """A scripted member, who plays only through slash commands and buttons."""

    def __init__(
        self,
        sandbox: Sandbox,
        habit: Habit,
        member: simcord.MemberActor,
        channel: simcord.ChannelHandle,
    ) -> None:
        self._sandbox, self.habit, self.member, self._channel = sandbox, habit, member, channel
        self.next_visit_at = sandbox.env.now().timestamp()
        self._has_begun = False
        self._answered: set[int] = set()  # The ids of bell posts.

    @property
    def seconds_away(self) -> float:
        """The real time between visits. `pace` is the game's speed multiplier."""
        return self.habit.hours_away * HOUR / self._sandbox.settings.pace

    async def visit(self, posts: simcord.ChannelHandle) -> None:
        """Play one session. Bells in `posts` come first, since an answer costs an action point."""
        habit = self.habit
        self.next_visit_at = self._sandbox.env.now().timestamp() + self.seconds_away
        if not self._has_begun:
            self._has_begun = True
            await self.command("calling", calling=habit.calling)
            await self.command("settings", bell=habit.rings_bell)
        for post in posts.history()[-_POSTS_READ:] if habit.answers_bells else ():
            if post.id not in self._answered and await self._press(post, AnswerBell):
                self._answered.add(post.id)
        await self._follow_panel(await self.command("status"))
        if habit.watches:
            page = await self.command("hold")
            for _ in range(habit.watches):
                page = await self._press(page, StandWatch) or page

    async def command(self, name: str, **options: object) -> discord.Message:
        await self._sandbox.env.advance_time(SECONDS_PER_ACTION)
        return answers(await self.member.slash(self._channel, name, **options))[-1]

    async def _follow_panel(self, panel: discord.Message) -> None:
        """If dead, go on as an heir or start again. Then press Work."""
        if as_heir := await self._press(panel, CarryOn):
            panel = as_heir
        elif setting_up := await self._press(panel, NewRun):
            await self._press(setting_up, StartRun)
            await self.command("calling", calling=self.habit.calling)
        if self.habit.works:
            await self._press(panel, Work)

    async def _press(self, message: discord.Message, kind: type[Route]) -> discord.Message | None:
        """Press the message's first enabled button of that kind, and return the reply, if any."""
        found = [one for one in buttons(self._sandbox, message, kind) if not one.disabled]
        if not found:
            return None
        await self._sandbox.env.advance_time(SECONDS_PER_ACTION)
        return answers(await press(self.member, message, found[0].custom_id, found[:1]))[-1]


async def pass_time_with_visits(
    sandbox: Sandbox, neighbours: list[Neighbour], posts: simcord.ChannelHandle, seconds: float
) -> None:
    end = sandbox.env.now().timestamp() + seconds
    while neighbours:
        due = min(neighbours, key=lambda each: each.next_visit_at)
        if due.next_visit_at > end:
            break
        await sandbox.skip(due.next_visit_at - sandbox.env.now().timestamp())
        await due.visit(posts)
    await sandbox.skip(end - sandbox.env.now().timestamp())


HABITS = (
    Habit(name="Dormouse (scripted)", calling="hunter", hours_away=60, rings_bell=True),
    Habit(name="Pebble (scripted)", calling="mason", hours_away=19, works=True, watches=1),
    Habit(
        name="Thistle (scripted)", calling="miner", hours_away=11, works=True, answers_bells=True
    ),
)
MAX_PROLOGUE_HOURS = 120  # Game hours played before the visitor arrives.
MAX_PLAYED_HOURS = 96  # To keep a long skip quick, only its last game hours are played.


class TourStop(NamedTuple):
    kind: str  # "bell", "siege" or "chronicle"
    caption: str  # the sentence that introduces the post
    post: discord.Message


# Each kind of post, the action of a button by which it is recognised, and its caption.
_TOUR: tuple[tuple[str, type[Route], str], ...] = (
    ("bell", AnswerBell, "A neighbour's bell is ringing. Answer it."),
    ("siege", StandWatch, "The server's Hold is under siege. Stand a watch."),
    ("chronicle", SeasonBoard, "The chronicle tells the day's news. Read it."),
)


class Village:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self.channel = sandbox.guild.create_text_channel("village")
        # Where the scripted players type. It is hidden, or it would flood the visitor.
        self.backstage = sandbox.guild.create_text_channel("backstage")
        self._neighbours = [
            Neighbour(sandbox, habit, sandbox.join(habit.name, admin=True), self.backstage)
            for habit in HABITS
        ]

    async def play_prologue(self) -> None:
        """Pass time until a neighbour's bell rings. A siege and a chronicle come sooner."""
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
        for kind, route, caption in _TOUR:
            if post := next((post for post in posts if buttons(self._sandbox, post, route)), None):
                yield TourStop(kind, caption, post)
