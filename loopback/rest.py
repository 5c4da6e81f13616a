"""What each REST operation does. Public methods are named after the spec's operation ids."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from . import emojis, strict
from .clock import created_at
from .errors import ApiError, InvalidBody
from .guild import BOT, GUILD_INSTALL, USER_INSTALL, Channel, Json, Role
from .interaction import AUTOCOMPLETE, TOKEN_SECONDS, Interaction
from .message import EPHEMERAL, LOADING, Attachment, Message

if TYPE_CHECKING:
    from .standin import Loopback

T = TypeVar("T")
SEND, THINK, DEFER_UPDATE, UPDATE, CHOICES = 4, 5, 6, 7, 8
USER_FOLLOWUPS = 5  # Where only a user's own install allowed the command.
NONCE_SECONDS = 120  # Discord promises "the past few minutes"; this is the cautious reading.


@dataclass(frozen=True)
class Call:
    params: Mapping[str, str]
    body: Any
    uploads: list[Attachment]


class Rest:
    def __init__(self, discord: Loopback) -> None:
        self._discord = discord
        self._nonces: dict[str, Message] = {}

    def get_my_user(self, _: Call) -> Json:
        return BOT

    def get_my_oauth2_application(self, _: Call) -> Json:
        about = {"name": "bot", "description": "", "icon": None, "verify_key": ""}
        access = {"bot_public": True, "bot_require_code_grant": False}
        kinds = [GUILD_INSTALL, *([USER_INSTALL] if self._discord.offers_user_install else [])]
        installs: Json = {"integration_types_config": {str(kind): {} for kind in kinds}}
        return {"id": BOT["id"], "owner": self._discord.owner.payload} | about | access | installs

    def get_bot_gateway(self, _: Call) -> Json:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url, shards = self._discord.gateway.url, self._discord.shards
        return {"url": url, "shards": shards, "session_start_limit": limit}

    def get_user(self, call: Call) -> Json:
        return _lookup(self._discord.users, call.params["user_id"], 10013, "User").payload

    def get_channel(self, call: Call) -> Json:
        return self._channel(call).payload()

    def get_guild_member(self, call: Call) -> Json:
        guild = _lookup(self._discord.guilds, call.params["guild_id"], 10004, "Guild")
        if call.params["user_id"] == BOT["id"]:
            return guild.bot_payload()
        return guild.member_payload(_lookup(guild.members, call.params["user_id"], 10007, "Member"))

    def add_guild_member_role(self, call: Call) -> None:
        self._role(call).holders.add(int(call.params["user_id"]))

    def delete_guild_member_role(self, call: Call) -> None:
        self._role(call).holders.discard(int(call.params["user_id"]))

    def list_application_commands(self, call: Call) -> list[Json]:
        return self._discord.commands.get(_scope(call), [])

    def bulk_set_application_commands(self, call: Call) -> list[Json]:
        self._check(strict.command_problems(call.body))
        kinds = {kind for entry in call.body for kind in entry.get("integration_types") or ()}
        if USER_INSTALL in kinds and not self._discord.offers_user_install:
            raise ApiError(400, 50035, "Invalid Form Body: unsupported integration type")
        ids = {command["name"]: command["id"] for command in self.list_application_commands(call)}
        defaults = {"type": 1, "description": "", "version": "1", **call.params}
        commands = self._discord.commands[_scope(call)] = [
            defaults | entry | {"id": ids.get(entry["name"], str(self._discord.clock.snowflake()))}
            for entry in call.body
        ]
        self._discord.syncs += 1
        return commands

    list_guild_application_commands = list_application_commands
    bulk_set_guild_application_commands = bulk_set_application_commands

    def list_application_emojis(self, _: Call) -> Json:
        return {"items": [emoji.payload() for emoji in self._discord.emojis.values()]}

    def create_application_emoji(self, call: Call) -> Json:
        held = self._discord.emojis
        emoji = emojis.Emoji.uploaded(self._discord.clock.snowflake(), call.body)
        if len(held) >= emojis.MOST:
            raise ApiError(400, 30008, "Maximum number of emojis reached")
        if any(other.name == emoji.name for other in held.values()):
            raise InvalidBody(f"an emoji named {emoji.name} exists already")
        held[emoji.id] = emoji
        return emoji.payload()

    def delete_application_emoji(self, call: Call) -> None:
        held = self._discord.emojis
        del held[_lookup(held, call.params["emoji_id"], 10014, "Emoji").id]

    def create_dm(self, call: Call) -> Json:
        user = _lookup(self._discord.users, call.body["recipient_id"], 10013, "User")
        return user.dm_channel.payload()

    def create_message(self, call: Call) -> Json:
        channel, nonce = self._channel(call), str(call.body.get("nonce", ""))
        if channel.recipient and not channel.recipient.accepts_dms:
            raise ApiError(403, 50007, "Cannot send messages to this user")
        if channel.recipient and channel.recipient.is_a_stranger:
            raise ApiError(403, 50278, "Cannot send messages to this user: no mutual guilds")
        earlier = self._nonces.get(nonce) if call.body.get("enforce_nonce") else None
        if earlier and self._discord.clock.now() - created_at(earlier.id) < NONCE_SECONDS:
            return earlier.payload()
        message = self._write(self._blank(channel, None, 0), _kept(channel, call), call.uploads)
        channel.is_archived = False
        if nonce:
            self._nonces[nonce] = message
        return message.payload()

    def get_message(self, call: Call) -> Json:
        return self._message(call).payload()

    def update_message(self, call: Call) -> Json:
        message = self._message(call)
        if message.channel.is_archived:
            raise ApiError(400, 50083, "Thread is archived")
        return self._write(message, _kept(message.channel, call), call.uploads).payload()

    def delete_message(self, call: Call) -> None:
        message = self._message(call)
        del message.channel.history[message.id]

    get_webhook_message = get_message
    delete_webhook_message = delete_message

    def create_interaction_response(self, call: Call) -> Json:
        interaction = self._discord.interactions.get(call.params["interaction_token"])
        if not interaction:
            raise ApiError(404, 10062, "Unknown interaction")
        interaction.admit()
        kind, data = call.body["type"], call.body.get("data") or {}
        if kind not in _allowed_responses(interaction):
            raise InvalidBody(f"response type {kind} does not fit this interaction")

        message = None
        if kind in (SEND, THINK):
            message = self._blank(interaction.channel, interaction.origin, data.get("flags") or 0)
        elif kind in (UPDATE, DEFER_UPDATE) and interaction.source:
            message = interaction.source.latest or interaction.source
        else:
            interaction.data = data
        if message and kind in (SEND, UPDATE):
            message = self._write(message, data, call.uploads)

        interaction.acknowledge()
        interaction.original_id = message.id if message else None
        if message and kind == THINK:
            message.channel.history[message.id] = message
            interaction.expect_reply(self._discord.reply_timeout)
        elif kind == DEFER_UPDATE:
            interaction.allow_update(self._discord.update_timeout)
        else:
            interaction.complete(message)
        return _callback_payload(interaction, kind, message)

    def execute_webhook(self, call: Call) -> Json:
        interaction = self._acknowledged(call)
        original = interaction.channel.history.get(interaction.original_id or 0)
        if original and original.flags & LOADING:
            # The first follow-up replaces "thinking..." and inherits its visibility.
            message = self._write(original, call.body, call.uploads)
        else:
            owners = [*interaction.payload["authorizing_integration_owners"]]
            if owners == [str(USER_INSTALL)] and len(interaction.followups) >= USER_FOLLOWUPS:
                raise ApiError(400, 40094, "Maximum number of follow up messages reached")
            blank = self._blank(
                interaction.channel, interaction.origin, call.body.get("flags") or 0
            )
            message = self._write(blank, call.body, call.uploads)
            interaction.followups.append(message)
        interaction.complete(message)
        return message.payload()

    def update_webhook_message(self, call: Call) -> Json:
        message = self._write(self._message(call), call.body, call.uploads)
        self._acknowledged(call).complete(message)
        return message.payload()

    def _check(self, problems: Iterable[str]) -> None:
        if self._discord.strict and (found := list(problems)):
            raise InvalidBody("; ".join(found))

    def _blank(self, channel: Channel, origin: Json | None, flags: int) -> Message:
        flags = LOADING | flags & EPHEMERAL
        return Message(self._discord.clock.snowflake(), channel, flags=flags, origin=origin)

    def _write(self, previous: Message, body: Json, uploads: list[Attachment]) -> Message:
        message = previous.edited(body, uploads)
        if not (message.content.strip() or message.embeds or message.components or message.files):
            raise ApiError(400, 50006, "Cannot send an empty message")
        if emojis.unknown_in(message, self._discord.emojis):
            raise ApiError(400, 50035, "Invalid Form Body: Invalid emoji")
        self._check(strict.message_problems(message))
        self._check(emojis.problems(message))
        message.channel.history[message.id] = message
        return message

    def _role(self, call: Call) -> Role:
        guild = _lookup(self._discord.guilds, call.params["guild_id"], 10004, "Guild")
        _lookup(guild.members, call.params["user_id"], 10007, "Member")
        role = _lookup(guild.roles, call.params["role_id"], 10011, "Role")
        if not guild.bot_may_give(role):
            raise ApiError(403, 50013, "Missing Permissions")
        return role

    def _channel(self, call: Call) -> Channel:
        channel = _lookup(self._discord.channels, call.params["channel_id"], 10003, "Channel")
        if not channel.has_bot:
            raise ApiError(403, 50001, "Missing Access")
        return channel

    def _message(self, call: Call) -> Message:
        key = call.params["message_id"]
        if "webhook_token" in call.params:
            interaction = self._acknowledged(call)
            key = str(interaction.original_id or 0) if key == "@original" else key
            return _lookup(interaction.channel.history, key, 10008, "Message")
        message = _lookup(self._channel(call).history, key, 10008, "Message")
        if message.ephemeral:
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def _acknowledged(self, call: Call) -> Interaction:
        interaction = self._discord.interactions.get(call.params["webhook_token"])
        if not interaction or interaction.ack_seconds is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        if self._discord.clock.now() - created_at(int(interaction.payload["id"])) > TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return interaction


def _lookup(table: Mapping[int, T], key: str | int, code: int, what: str) -> T:
    try:
        return table[int(key)]
    except (KeyError, ValueError):
        raise ApiError(404, code, f"Unknown {what}") from None


def _kept(channel: Channel, call: Call) -> Json:
    """The body of a post. Without Embed Links, Discord drops its embeds and reports nothing."""
    body: Json = call.body
    return body | {"embeds": []} if channel.drops_embeds else body


def _scope(call: Call) -> int | None:
    return int(call.params["guild_id"]) if "guild_id" in call.params else None


def _allowed_responses(interaction: Interaction) -> tuple[int, ...]:
    kind = interaction.payload["type"]
    if kind == AUTOCOMPLETE:
        return (CHOICES,)
    updates = (UPDATE, DEFER_UPDATE) if interaction.source else ()
    return (SEND, THINK, *updates)


def _callback_payload(interaction: Interaction, kind: int, message: Message | None) -> Json:
    summary = {"id": interaction.payload["id"], "type": interaction.payload["type"]}
    resource: Json = {"type": kind}
    if message and kind != DEFER_UPDATE:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = kind == THINK
        summary["response_message_ephemeral"] = message.ephemeral
        resource["message"] = message.payload()
    return {"interaction": summary, "resource": resource}
