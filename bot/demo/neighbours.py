"""Scripted members. They only type commands and press buttons, as anyone in the server could."""

from dataclasses import dataclass

import discord
import simcord

from bot.demo import controls
from bot.demo.stage import MOVE_SECONDS, Stage, answers, press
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
    calling: str
    hours_away: float
    """Between visits, in game time."""
    presses: int = 0
    """Of the panel's first suggestion, at each visit."""
    watches: int = 0
    answers_bells: bool = False
    rings_bell: bool = False


def buttons(stage: Stage, message: discord.Message, kind: type[Route]) -> list[controls.Control]:
    """Those that lead to that kind of route."""
    return [
        control
        for control in controls.offered(message)
        if control.value is None
        and isinstance(stage.bot.router.read(codec.split(control.custom_id)[1], None), kind)
    ]


class Neighbour:
    def __init__(
        self, stage: Stage, habit: Habit, member: simcord.MemberActor, home: simcord.ChannelHandle
    ) -> None:
        """They type in `home`."""
        self._stage, self.habit, self.member, self._home = stage, habit, member, home
        self.comes_at = stage.env.now().timestamp()
        self._has_begun = False
        self._answered: set[int] = set()

    @property
    def seconds_away(self) -> float:
        return self.habit.hours_away * HOUR / self._stage.settings.pace

    async def visit(self, posts: simcord.ChannelHandle) -> None:
        """The bells among `posts` come first, while there are shifts to give."""
        habit = self.habit
        self.comes_at = self._stage.env.now().timestamp() + self.seconds_away
        if not self._has_begun:
            self._has_begun = True
            await self.command("calling", calling=habit.calling)
            await self.command("settings", bell=habit.rings_bell)
        for post in posts.history()[-_POSTS_READ:] if habit.answers_bells else ():
            if post.id not in self._answered and await self._press(post, AnswerBell):
                self._answered.add(post.id)
        await self._tend(await self.command("status"))
        if habit.watches:
            page = await self.command("hold")
            for _ in range(habit.watches):
                page = await self._press(page, StandWatch) or page

    async def command(self, name: str, **options: object) -> discord.Message:
        await self._stage.env.advance_time(MOVE_SECONDS)
        return answers(await self.member.slash(self._home, name, **options))[-1]

    async def _tend(self, panel: discord.Message) -> None:
        if heir := await self._press(panel, CarryOn):
            panel = heir
        elif setting_up := await self._press(panel, NewRun):
            await self._begin_anew(setting_up)
        for _ in range(self.habit.presses):
            if not (after := await self._press(panel, MakeMove)):
                return
            panel = after

    async def _begin_anew(self, page: discord.Message) -> None:
        await self._press(page, StartRun)
        await self.command("calling", calling=self.habit.calling)

    async def _press(self, message: discord.Message, kind: type[Route]) -> discord.Message | None:
        """The first such button, if the message has one."""
        found = [control for control in buttons(self._stage, message, kind) if not control.disabled]
        if not found:
            return None
        await self._stage.env.advance_time(MOVE_SECONDS)
        return answers(await press(self.member, message, found[0].custom_id, found[:1]))[-1]


async def live_through(
    stage: Stage, neighbours: list[Neighbour], posts: simcord.ChannelHandle, seconds: float
) -> None:
    """Let time pass, with each visit at its hour."""
    end = stage.env.now().timestamp() + seconds
    while (due := min(neighbours, key=lambda each: each.comes_at, default=None)) is not None:
        if due.comes_at > end:
            break
        await stage.skip(due.comes_at - stage.env.now().timestamp())
        await due.visit(posts)
    await stage.skip(end - stage.env.now().timestamp())
