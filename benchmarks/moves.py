"""Commands, autocompletes and button presses as steps that any simulated player can repeat.

A route is the action that a button encodes in its custom id.
"""

import importlib
import pkgutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot import routes
from bot.routes import Route, codec
from loopback import Channel, Loopback, Reply, User
from loopback.commands import BOOLEAN, CHANNEL, SUBCOMMAND, USER
from loopback.guild import Json, Role
from loopback.message import walk


class NotOffered(LookupError):
    """The last reply to this player has no such button."""


@dataclass(frozen=True)
class Command:
    path: str
    options: Json = field(default_factory=dict, compare=False)

    def __str__(self) -> str:
        return f"/{self.path}"

    async def make(self, player: User, _: Reply | None) -> Reply:
        stand_ins = {User: player, Channel: player.channel, Role: _first_role(player)}
        options = {name: stand_ins.get(value, value) for name, value in self.options.items()}
        return await player.command(self.path, **options)


@dataclass(frozen=True)
class Typing:
    path: str
    option: str

    def __str__(self) -> str:
        return f"autocomplete /{self.path} {self.option}"

    async def make(self, player: User, _: Reply | None) -> Reply:
        return await player.type_into(self.path, **{self.option: ""})


@dataclass(frozen=True)
class Press:
    """A press on the first button or menu entry that has this kind of route."""

    route: str

    def __str__(self) -> str:
        return f"button {self.route}"

    async def make(self, player: User, last: Reply | None) -> Reply:
        if not last or not (control := offers(last).get(self)):
            raise NotOffered(self.route)
        return await player.use(last, *control)


@dataclass(frozen=True)
class Recall:
    """A press on a button of some earlier message, whether or not the last reply has it."""

    route: Route

    def __str__(self) -> str:
        return str(Press(type(self.route).__name__))

    async def make(self, player: User, last: Reply | None) -> Reply:
        if not last:
            raise NotOffered(str(self))
        return await player.use(last, codec.custom_id(player.id, 0, self.route))


Move = Command | Typing | Press | Recall


async def follow(player: User, moves: Sequence[Move]) -> Reply | None:
    reply = None
    for move in moves:
        reply = await move.make(player, reply)
    return reply


def offers(reply: Reply) -> dict[Press, tuple[str, list[str] | None]]:
    """Return the custom id, and a menu's picks, of the first control for each kind of route."""
    found: dict[Press, tuple[str, list[str] | None]] = {}
    for part in walk(reply.components):
        if "custom_id" in part and not part.get("disabled"):
            _, route = codec.split(part["custom_id"])
            for picks in [[entry["value"]] for entry in part.get("options", ())] or [None]:
                name = (route or picks[0]).partition("[")[0]
                found.setdefault(Press(name), (part["custom_id"], picks))
    return found


def is_refusal(reply: Reply) -> bool:
    """Whether the bot refused or failed. Only those replies are private and have no title."""
    return reply.ephemeral and "title" not in reply.embeds[0]


def registered(discord: Loopback) -> Iterator[Command | Typing]:
    """Yield every slash command with only its required options, and every autocomplete."""
    stand_ins = {USER: User, CHANNEL: Channel, BOOLEAN: False}
    for root in discord.commands[None]:
        children = [node for node in root.get("options", ()) if node["type"] == SUBCOMMAND]
        for leaf in children or [root]:
            path = f"{root['name']} {leaf['name']}" if children else root["name"]
            options = leaf.get("options", ())
            yield Command(
                path, {o["name"]: stand_ins[o["type"]] for o in options if o.get("required")}
            )
            yield from (Typing(path, o["name"]) for o in options if o.get("autocomplete"))


def every_press() -> list[Press]:
    for module in pkgutil.iter_modules(routes.__path__, "bot.routes."):
        importlib.import_module(module.name)
    return [Press(route.__name__) for route in _leaves(Route)]


def _first_role(player: User) -> Role | None:
    return next((role for guild in player.guilds for role in guild.roles.values()), None)


def _leaves(kind: type[Route]) -> list[type[Route]]:
    return [leaf for child in kind.__subclasses__() for leaf in _leaves(child)] or [kind]
