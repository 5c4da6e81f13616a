"""The commands and presses that each player sends in a load test: one visit, after 8 hours away."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks import moves, rig
from benchmarks.moves import Command
from benchmarks.population import Population
from bot.routes import Route, codec, hash_terms, navigation, work
from loopback import BotProcess, Message, Reply, User
from loopback.load import Load, Result


@dataclass(frozen=True)
class Button:
    """A press on the player's last public message, whatever that message offers."""

    route: Route

    async def make(self, player: User, last: Message) -> Reply:
        return await player.use(last, codec.custom_id(player.id, 0, self.route))


Visit = Sequence[Command | Button]

TEXT: Visit = (
    Command("inventory"),
    Command("gather", {"what": "wood"}),
    Button(navigation.WallSite()),
    Command("wall", {"material": "wood", "blocks": 5}),
    Button(navigation.VillageHall()),
    Button(work.Gather("wood", terms_hash=hash_terms(1))),  # Its terms are always one shift.
)
"""Replies with no picture: three reads and three actions; three commands and three buttons."""
PICTURES: Visit = (Command("status"), Command("dig"), Command("dig"), Command("status"))
WHOLE: Visit = (*PICTURES[:2], *TEXT, Command("top"), Command("lineage"))


def load(world: Population, bot: BotProcess, players: Sequence[User], visit: Visit) -> Load:
    steps_taken, screens = Counter[User](), dict[User, Reply]()

    async def play(player: User) -> Reply:
        step = visit[steps_taken[player] % len(visit)]
        reply = await step.make(player, screens.get(player))
        steps_taken[player] += 1
        if not reply.ephemeral:
            screens[player] = reply
        return reply

    return Load(world.discord, bot, players, play, moves.is_refusal)


async def all_at_once(world: Population, players: Sequence[User], visit: Visit) -> Result:
    """Start the bot, and have every player make the visit as fast as it will answer."""
    async with rig.running(world) as bot:
        count = len(players) * len(visit)
        return await load(world, bot, players, visit).closed_loop(
            concurrency=rig.IN_FLIGHT, count=count
        )
