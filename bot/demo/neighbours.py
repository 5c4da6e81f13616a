"""Scripted members of the demo's server, who play only through slash commands and buttons."""

from dataclasses import dataclass

import discord
import simcord

from bot.demo import controls
from bot.demo.sandbox import MOVE_SECONDS, Sandbox, answers, press
from bot.routes import Route, codec
from bot.routes.bell import AnswerBell
from bot.routes.hold import StandWatch
from bot.routes.line import CarryOn
from bot.routes.new_run import StartRun
from bot.routes.places import NewRun
from bot.routes.work import MakeMove
from game.units import HOUR

_POSTS_READ = 6


@dataclass(frozen=True, kw_only=True)
class Habit:
    name: str
    calling: str  # character class
    hours_away: float  # game time between visits
    presses: int = 0  # how many of the /status screen's suggestions they follow at a visit
    watches: int = 0  # how often they defend the server's shared fortress at a visit
    answers_bells: bool = False  # A bell is the call for help of a player who is near death.
    rings_bell: bool = False


def buttons(
    sandbox: Sandbox, message: discord.Message, kind: type[Route]
) -> list[controls.Control]:
    """Return the message's buttons whose action is of that kind."""
    return [
        control
        for control in controls.offered(message)
        if control.value is None
        and isinstance(sandbox.bot.router.read(codec.split(control.custom_id)[1], None), kind)
    ]


class Neighbour:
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
        self._answered: set[int] = set()

    @property
    def seconds_away(self) -> float:
        return self.habit.hours_away * HOUR / self._sandbox.settings.pace

    async def visit(self, posts: simcord.ChannelHandle) -> None:
        """Answer the bells in `posts` first, since playing uses up the action points they cost."""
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
        await self._sandbox.env.advance_time(MOVE_SECONDS)
        return answers(await self.member.slash(self._channel, name, **options))[-1]

    async def _follow_panel(self, panel: discord.Message) -> None:
        if heir := await self._press(panel, CarryOn):
            panel = heir
        elif setting_up := await self._press(panel, NewRun):
            await self._press(setting_up, StartRun)
            await self.command("calling", calling=self.habit.calling)
        for _ in range(self.habit.presses):
            if not (after := await self._press(panel, MakeMove)):
                return
            panel = after

    async def _press(self, message: discord.Message, kind: type[Route]) -> discord.Message | None:
        """Press the message's first enabled button of that kind, and return the reply, if any."""
        found = [
            control for control in buttons(self._sandbox, message, kind) if not control.disabled
        ]
        if not found:
            return None
        await self._sandbox.env.advance_time(MOVE_SECONDS)
        return answers(await press(self.member, message, found[0].custom_id, found[:1]))[-1]


async def pass_time_with_visits(
    sandbox: Sandbox, neighbours: list[Neighbour], posts: simcord.ChannelHandle, seconds: float
) -> None:
    """Move the clock forward, stopping for each neighbour's visit as it comes due."""
    end = sandbox.env.now().timestamp() + seconds
    while (due := min(neighbours, key=lambda each: each.next_visit_at, default=None)) is not None:
        if due.next_visit_at > end:
            break
        await sandbox.skip(due.next_visit_at - sandbox.env.now().timestamp())
        await due.visit(posts)
    await sandbox.skip(end - sandbox.env.now().timestamp())
