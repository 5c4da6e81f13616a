"""The commands a bot has registered, and the checks Discord's client makes before sending one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .guild import DM_CONTEXT, GUILD_CONTEXT, GUILD_INSTALL, Channel, Guild, Json, Role

if TYPE_CHECKING:
    from .standin import Loopback
    from .user import User

CHAT_INPUT = 1
SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL = 1, 2, 3, 4, 5, 6, 7
ROLE, MENTIONABLE, NUMBER = 8, 9, 10
PLAIN_TYPES = {STRING: (str,), INTEGER: (int,), BOOLEAN: (bool,), NUMBER: (int, float)}


def invocation(
    discord: Loopback, user: User, channel: Channel, path: str, values: Json, focused: str = ""
) -> Json:
    """Build an interaction's `data`, raising for anything the client would not let `user` send."""
    name, *subcommands = path.split()
    guild, command = channel.guild, _find(discord, user, channel, name)
    data: Json = {key: command[key] for key in ("id", "name", "type", "guild_id") if key in command}
    node, declared = data, {option["name"]: option for option in command.get("options") or ()}
    for word in subcommands:
        if word not in declared or declared[word]["type"] not in (SUBCOMMAND, GROUP):
            raise LookupError(f"/{path} is not registered")
        node["options"] = [{"name": word, "type": declared[word]["type"]}]
        node = node["options"][0]
        declared = {option["name"]: option for option in declared[word].get("options") or ()}
    if any(option["type"] in (SUBCOMMAND, GROUP) for option in declared.values()):
        raise LookupError(f"/{path} needs a subcommand: {', '.join(declared)}")
    if unknown := values.keys() - declared.keys():
        raise LookupError(f"/{path} has no option {', '.join(sorted(unknown))}")
    if focused and not declared[focused].get("autocomplete"):
        raise LookupError(f"/{path} does not autocomplete {focused}")

    resolved: Json = {}
    node["options"] = []
    for key, option in declared.items():
        entry = {"name": key, "type": option["type"]}
        if key == focused:
            node["options"].append(entry | {"value": str(values[key]), "focused": True})
        elif key in values and option["type"] in PLAIN_TYPES:
            node["options"].append(entry | {"value": _checked(option, values[key])})
        elif key in values:
            value = _resolve(discord, guild, option, values[key], resolved)
            node["options"].append(entry | {"value": value})
        elif option.get("required") and not focused:
            raise ValueError(f"/{path} requires {key}")
    return data | {"resolved": resolved} if resolved else data


def _find(discord: Loopback, user: User, channel: Channel, name: str) -> Json:
    guild = channel.guild
    local = discord.commands.get(guild.id, []) if guild else []
    for command in (*local, *discord.commands.get(None, ())):
        if command["name"] == name and command["type"] == CHAT_INPUT:
            break
    else:
        raise LookupError(f"/{name} is not registered")
    anywhere = command.get("dm_permission") is not False
    contexts = command.get("contexts") or [GUILD_CONTEXT, *([DM_CONTEXT] if anywhere else [])]
    if channel.context not in contexts:
        raise PermissionError(f"/{name} is not offered in {'servers' if guild else 'such DMs'}")
    if not user.installs(channel).keys() & (command.get("integration_types") or [GUILD_INSTALL]):
        raise PermissionError(f"/{name} is not installed for {user.name} there")
    needed = command.get("default_member_permissions")
    if guild and needed is not None and name not in guild.opened_commands:
        allowed = int(needed) != 0 and int(needed) & ~guild.permissions(user) == 0
        if not allowed and user.id not in guild.admins:
            raise PermissionError(f"/{name} is hidden from {user.name}")
    return command


def _checked(option: Json, value: object) -> object:
    name = option["name"]
    option = {key: setting for key, setting in option.items() if setting is not None}
    if type(value) not in PLAIN_TYPES[option["type"]]:
        raise TypeError(f"{name} cannot be {value!r}")
    if option.get("choices") and value not in [choice["value"] for choice in option["choices"]]:
        raise ValueError(f"{value!r} is not a choice for {name}")
    if isinstance(value, str):
        size, low, high = len(value), option.get("min_length", 1), option.get("max_length", 6000)
    else:
        size, low, high = value, option.get("min_value", -(2**53)), option.get("max_value", 2**53)
    if not low <= size <= high:
        raise ValueError(f"{name} must be within {low}..{high}, not {size}")
    return value


def _resolve(
    discord: Loopback, guild: Guild | None, option: Json, value: object, into: Json
) -> str:
    """Describe a user, a role or a channel under `resolved`, and return its id."""
    if option["type"] == CHANNEL and isinstance(value, Channel):
        described = {"channels": value.payload() | {"permissions": "0"}}
    elif option["type"] in (ROLE, MENTIONABLE) and isinstance(value, Role):
        described = {"roles": value.payload()}
    elif option["type"] in (USER, MENTIONABLE) and getattr(value, "id", None) in discord.users:
        described = {"users": value.payload}
        if guild and value.id in guild.members:
            described["members"] = guild.member_payload(value)
    else:
        raise TypeError(f"{option['name']} cannot be {value!r}")
    for kind, payload in described.items():
        into.setdefault(kind, {})[str(value.id)] = payload
    return str(value.id)
