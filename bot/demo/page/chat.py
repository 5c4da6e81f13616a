"""The back end of the demo's chat page: reads the channels, and sends commands and presses.

The bot runs on simcord, a simulated Discord that takes one operation at a time, so every caller
must hold `Chat.lock`.
"""

import asyncio
import secrets
import time
from collections.abc import Sequence

import discord
import simcord

from bot.demo import slash
from bot.demo.controls import InputError
from bot.demo.page.completion import Completion, complete
from bot.demo.page.views import Files, View, Views
from bot.demo.player import PLAYER_NAME, DemoPlayer
from bot.demo.sandbox import SECONDS_PER_ACTION, answers

MAX_MESSAGES_SHOWN = 40
KEY_SECONDS = 0.25  # The least that a keystroke moves the clock, to stay under the rate limit.


class Chat:
    def __init__(self, player: DemoPlayer) -> None:
        self._player, self._sandbox = player, player.sandbox
        self._moved_at = time.monotonic()
        self._commands_sent: dict[int, str] = {}  # The command's full text, by its reply's id.
        self._demo_id = secrets.token_hex(8)  # The page ignores bookmarks from another demo.
        self.files = Files(player.sandbox.env)
        self.lock = asyncio.Lock()

    async def poll(self, seen_revision: str) -> View:
        """Return the page's whole state, or `{}` if it is still at `seen_revision`."""
        await self._advance_clock()
        return {} if seen_revision == self._revision() else await self._state()

    async def run_command(self, channel_id: int, line: str) -> View:
        command, typed = slash.split(line, self._player.commands)
        await self._advance_clock(SECONDS_PER_ACTION)
        typed = await self._player.complete_values(command, typed)
        replies = await self._player.run(command, typed, self._channel(channel_id))
        sent = " ".join([command.qualified_name, *map(":".join, typed.items())])
        self._commands_sent |= {message.id: sent for message in replies}
        return await self._state_after(replies)

    async def press(
        self, channel_id: int, message_id: int, custom_id: str, values: Sequence[str] | None
    ) -> View:
        """Press a button, or send a menu's `values`."""
        await self._advance_clock(SECONDS_PER_ACTION)
        channel, member = self._channel(channel_id), self._player.member
        message = discord.utils.get(self._history(channel), id=message_id)
        if message is None:
            raise InputError("That message is gone.")
        actor = member if channel.guild else member.user
        if values is None:
            result = await actor.click(message, custom_id=custom_id)
        else:
            result = await actor.select(message, values, custom_id=custom_id)
        return await self._state_after(answers(result))

    async def complete(self, channel_id: int, line: str) -> Completion:
        await self._advance_clock(KEY_SECONDS)
        return await complete(self._player, line, self._channel(channel_id))

    async def _state_after(self, replies: Sequence[discord.Message]) -> View:
        """Pass the time that /skip asked for, and return the state with a reply to scroll to."""
        skipped = self._player.skips.take_seconds()
        await self._player.pass_time(skipped)
        answer = str(replies[-1].id) if replies and not skipped else None
        return await self._state() | {"answer": answer}

    async def _advance_clock(self, min_seconds: float = 0) -> None:
        """Move simcord's clock, which stands still by itself, by the real time that has passed."""
        moved_at, self._moved_at = self._moved_at, time.monotonic()
        await self._sandbox.skip(max(min_seconds, self._moved_at - moved_at))

    def _revision(self) -> str:
        """Return a key that changes when the bot makes a request, or a minute passes."""
        env = self._sandbox.env
        return f"{len(env.http_requests)}-{env.now():%Y%j%H%M}"

    async def _state(self) -> View:
        views = Views(self._sandbox, self.files, self._commands_sent)
        channels = [
            {
                "id": str(channel.id),
                "name": channel.name or "Mawbound",
                "is_dm": channel.guild is None,
                "messages": [
                    await views.message(message)
                    for message in self._history(channel)[-MAX_MESSAGES_SHOWN:]
                ],
            }
            for channel in self._channels()
        ]
        return {
            "demo": self._demo_id,
            "player": PLAYER_NAME,
            "revision": self._revision(),
            "clock": f"{self._sandbox.env.now():%a %d %b, %H:%M}",
            "channels": channels,
            "emojis": self.files.emojis(),
            "tour": [  # Posts to show a newcomer: their kind, such as "siege", and a caption.
                {
                    "kind": kind,
                    "lead": caption,
                    "channel": str(post.channel.id),
                    "post": str(post.id),
                }
                for kind, caption, post in await self._player.posts_to_point_out()
            ],
        }

    def _channels(self) -> list[simcord.ChannelHandle]:
        return [*self._player.channels.values(), self._player.inbox]

    def _channel(self, channel_id: int) -> simcord.ChannelHandle:
        if channel := discord.utils.get(self._channels(), id=channel_id):
            return channel
        raise InputError("There is no such channel.")

    def _history(self, channel: simcord.ChannelHandle) -> list[discord.Message]:
        member = self._player.member
        return channel.history(viewer=member if channel.guild else member.user)
