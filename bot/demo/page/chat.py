"""What the page can see and do. simcord takes one operation at a time: callers hold `lock`."""

import asyncio
import secrets
import time
from collections.abc import Sequence

import discord
import simcord

from bot.demo import slash
from bot.demo.controls import Unclear
from bot.demo.page.completion import Completion, complete
from bot.demo.page.files import Files
from bot.demo.page.views import View, Views
from bot.demo.seat import PLAYER_NAME, Seat
from bot.demo.stage import MOVE_SECONDS, answers

NEWEST_SHOWN = 40
KEY_SECONDS = 0.25
"""The least that a keystroke takes, so that a fast typist stays under the bot's flood limit."""


class Chat:
    def __init__(self, seat: Seat) -> None:
        self._seat, self._stage = seat, seat.stage
        self._moved_at = time.monotonic()
        self._commands_sent: dict[int, str] = {}
        self._demo_id = secrets.token_hex(8)
        """Tells this demo from an earlier one, whose messages had the same ids."""
        self.files = Files(seat.stage.env)
        self.lock = asyncio.Lock()

    async def look(self, seen: str) -> View:
        """Everything on show, or nothing if it is still as it was at revision `seen`."""
        await self._keep_time()
        return {} if seen == self._revision() else await self._state()

    async def say(self, channel_id: int, line: str) -> View:
        command, typed = slash.split(line, self._seat.commands)
        await self._keep_time(MOVE_SECONDS)
        typed = await self._seat.with_only_matches(command, typed)
        answered = await self._seat.run(command, typed, self._channel(channel_id))
        sent = " ".join([command.qualified_name, *map(":".join, typed.items())])
        self._commands_sent |= {message.id: sent for message in answered}
        return await self._after(answered)

    async def press(
        self, channel_id: int, message_id: int, custom_id: str, values: Sequence[str] | None
    ) -> View:
        """Press a button, or send a menu's `values`."""
        await self._keep_time(MOVE_SECONDS)
        channel, member = self._channel(channel_id), self._seat.member
        message = discord.utils.get(self._history(channel), id=message_id)
        if message is None:
            raise Unclear("That message is gone.")
        actor = member if channel.guild else member.user
        if values is None:
            return await self._after(answers(await actor.click(message, custom_id=custom_id)))
        return await self._after(answers(await actor.select(message, values, custom_id=custom_id)))

    async def complete(self, channel_id: int, line: str) -> Completion:
        await self._keep_time(KEY_SECONDS)
        return await complete(self._seat, line, self._channel(channel_id))

    async def _after(self, answered: Sequence[discord.Message]) -> View:
        """`answer` is the message to bring into view. After a skip, that is the newest."""
        skipped = self._seat.skips.take_seconds()
        await self._seat.let_pass(skipped)
        answer = str(answered[-1].id) if answered and not skipped else None
        return await self._state() | {"answer": answer}

    async def _keep_time(self, least: float = 0) -> None:
        """simcord's clock stands still, so it is moved by the real time that has passed."""
        moved_at, self._moved_at = self._moved_at, time.monotonic()
        await self._stage.skip(max(least, self._moved_at - moved_at))

    def _revision(self) -> str:
        """A message changes only by a request of the bot's, and a timestamp only by the minute."""
        env = self._stage.env
        return f"{len(env.http_requests)}-{env.now():%Y%j%H%M}"

    async def _state(self) -> View:
        views = Views(self._stage, self.files, self._commands_sent)
        channels = [
            {
                "id": str(channel.id),
                "name": channel.name or "Mawbound",
                "is_dm": channel.guild is None,
                "messages": [
                    await views.message(message)
                    for message in self._history(channel)[-NEWEST_SHOWN:]
                ],
            }
            for channel in self._channels()
        ]
        return {
            "demo": self._demo_id,
            "player": PLAYER_NAME,
            "revision": self._revision(),
            "clock": f"{self._stage.env.now():%a %d %b, %H:%M}",
            "channels": channels,
            "emojis": self.files.emojis(),
            "tour": [
                {"kind": kind, "lead": lead, "channel": str(post.channel.id), "post": str(post.id)}
                for kind, lead, post in await self._seat.tour()
            ],
        }

    def _channels(self) -> list[simcord.ChannelHandle]:
        return [*self._seat.channels.values(), self._seat.inbox]

    def _channel(self, channel_id: int) -> simcord.ChannelHandle:
        if channel := discord.utils.get(self._channels(), id=channel_id):
            return channel
        raise Unclear("There is no such channel.")

    def _history(self, channel: simcord.ChannelHandle) -> list[discord.Message]:
        member = self._seat.member
        return channel.history(viewer=member if channel.guild else member.user)
