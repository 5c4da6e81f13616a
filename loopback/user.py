"""A person at a Discord client: everything a test can do to the bot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .commands import invocation
from .errors import NoReply
from .guild import (
    BOT,
    GUILD_INSTALL,
    MEMBER_PERMISSIONS,
    USER_INSTALL,
    Channel,
    Guild,
    Json,
    user_payload,
)
from .interaction import AUTOCOMPLETE, COMMAND, COMPONENT, Interaction, Reply
from .message import BUTTON, STRING_SELECT, Message, walk
from .strict import UPLOAD_BYTES

if TYPE_CHECKING:
    from .standin import Loopback


class User:
    def __init__(self, discord: Loopback, user_id: int, name: str) -> None:
        self.id = user_id
        self.name = name
        self.mention = f"<@{user_id}>"
        self.payload = user_payload(user_id, name)
        self.dm_channel = Channel(discord.clock.snowflake(), name, recipient=self)
        self.channel = self.dm_channel  # Where commands are typed.
        self.accepts_dms = True
        self.has_app = False
        self.guilds: set[Guild] = set()
        self._discord = discord
        self._dms_read: set[int] = set()

    def join(self, guild: Guild, *, admin: bool = False) -> None:
        """Become a member, and type further commands in the server's first channel."""
        guild.members[self.id] = self
        self.guilds.add(guild)
        if admin:
            guild.admins.add(self.id)
        self.channel = guild.channels[0]

    def leave(self, guild: Guild) -> None:
        del guild.members[self.id]
        self.guilds.discard(guild)
        guild.admins.discard(self.id)
        if self.channel.guild is guild:
            self.channel = self.dm_channel

    def install(self) -> None:
        """Add the application to their own account."""
        if not self._discord.offers_user_install:
            raise PermissionError("the application cannot be added to an account")
        self.has_app = True

    def installs(self, channel: Channel) -> dict[int, int]:
        """Discord's `authorizing_integration_owners`: by kind of install, whose it is."""
        owners = {USER_INSTALL: self.id} if self.has_app else {}
        if channel.recipient or (channel.guild and channel.guild.has_app):
            owners[GUILD_INSTALL] = channel.guild.id if channel.guild else 0
        return owners

    @property
    def is_a_stranger(self) -> bool:
        """Their servers all lack the bot, and they have not installed it, so no DM gets through."""
        return bool(self.guilds) and not (self.has_app or any(g.has_bot for g in self.guilds))

    def close_dms(self) -> None:
        self.accepts_dms = False

    @property
    def dms(self) -> list[Message]:
        """Direct messages that the bot sent unprompted, not as replies to interactions."""
        return [message for message in self.dm_channel.history.values() if not message.origin]

    async def wait_dm(self, within: float = 5.0) -> Message:
        """The oldest direct message that this method has not yet returned."""
        message = await self._discord.until(
            lambda: next((dm for dm in self.dms if dm.id not in self._dms_read), None), within
        )
        self._dms_read.add(message.id)
        return message

    async def command(self, path: str, /, *, in_dm: bool = False, **options: object) -> Reply:
        """Run a slash command, such as "dig" or "data export", and wait for its final reply."""
        channel = self.dm_channel if in_dm else self.channel
        data = invocation(self._discord, self, channel, path, options)
        return await self._interact(COMMAND, data, channel)

    async def autocomplete(self, path: str, /, **options: object) -> Json:
        """Suggestions, as name to value, for the last option given."""
        reply = await self.type_into(path, **options)
        return {entry["name"]: entry["value"] for entry in reply.interaction.data["choices"] or ()}

    async def type_into(self, path: str, /, **options: object) -> Reply:
        """As `autocomplete`, for its timing: the reply is a blank message."""
        data = invocation(self._discord, self, self.channel, path, options, list(options)[-1])
        return await self._interact(AUTOCOMPLETE, data, self.channel)

    async def click(self, message: Message, label: str) -> Reply:
        """Press a button by label, emoji or custom id. An old snapshot makes a stale click."""
        for button in message.buttons:
            if button.custom_id and label in (button.label, button.emoji, button.custom_id):
                if button.disabled:
                    raise ValueError(f"button {label!r} is disabled")
                return await self.use(message, button.custom_id)
        raise LookupError(f"no button {label!r} among {[b.label for b in message.buttons]}")

    async def choose(self, message: Message, *values: str) -> Reply:
        """Pick options, by value or label, from the first enabled menu that offers them all."""
        for menu in walk(message.components):
            if menu["type"] == STRING_SELECT and not menu.get("disabled"):
                known = {o[key]: o["value"] for key in ("label", "value") for o in menu["options"]}
                if known.keys() >= set(values):
                    return await self.use(message, menu["custom_id"], [known[v] for v in values])
        raise LookupError(f"no menu offers {values}")

    async def use(self, message: Message, custom_id: str, picks: list[str] | None = None) -> Reply:
        """Send a press, or a menu's picks, whether or not the message offers them."""
        if message.ephemeral and message.origin and message.origin["user"] != self.payload:
            raise PermissionError(f"{self.name} cannot see another user's ephemeral message")
        data: Json = {"custom_id": custom_id, "component_type": BUTTON}
        if picks is not None:
            data |= {"component_type": STRING_SELECT, "values": picks}
        return await self._interact(COMPONENT, data, message.channel, message.latest or message)

    async def _interact(
        self, kind: int, data: Json, channel: Channel, source: Message | None = None
    ) -> Reply:
        guild, interaction_id = channel.guild, self._discord.clock.snowflake()
        owners = {str(install): str(owner) for install, owner in self.installs(channel).items()}
        common = {"id": str(interaction_id), "type": kind, "authorizing_integration_owners": owners}
        payload: Json = common | {
            "application_id": BOT["id"],
            "token": f"token-{interaction_id}",
            "version": 1,
            "data": data,
            "channel_id": str(channel.id),
            "channel": channel.payload(self),
            "context": channel.context,
            "locale": "en-US",
            "app_permissions": str(MEMBER_PERMISSIONS),
            "attachment_size_limit": UPLOAD_BYTES,
            "entitlements": [],
        }
        if guild:
            payload |= {"guild_id": str(guild.id), "member": guild.member_payload(self)}
        else:
            payload["user"] = self.payload
        if source:
            payload["message"] = source.payload()
        interaction = Interaction(payload, common | {"user": self.payload}, channel, source)
        known = len(self._discord.violations)
        self._discord.deliver(interaction)
        try:
            return await interaction.reply()
        except NoReply as error:
            for violation in self._discord.violations[known:]:
                error.add_note(violation)
            raise
