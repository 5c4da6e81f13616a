"""The real bot on simcord (a simulated Discord) and a real SQLite file, and players for tests.

async def test_a_long_absence_ends_in_a_death_dm(world, alice):
    await alice.command("calling", calling="miner")
    await world.skip_days(7)
    heir = await alice.press((await alice.dms())[-1], "Carry on")
    assert "second" in heir.text
"""

from dataclasses import dataclass
from functools import cache
from json import loads
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.demo import controls
from bot.demo.sandbox import Sandbox, answers, press
from bot.turns.turn import Actor
from db.database import prepare_file
from loopback.message import embed_texts
from tests.support.storage import store_game_statements


@dataclass
class Shown:
    """A snapshot of a message. A later press acts on the message as it is by then."""

    message: discord.Message
    files: dict[str, bytes]

    @classmethod
    async def of(cls, message):
        return cls(message, {file.filename: await file.read() for file in message.attachments})

    @property
    def embeds(self):
        return self.message.embeds

    @property
    def text(self):
        """The content and every string of the embeds, one to a line."""
        texts = [text for embed in self.embeds for text in embed_texts(embed.to_dict())]
        return "\n".join(filter(None, [self.message.content, *texts]))

    @property
    def private(self):
        return self.message.flags.ephemeral

    @property
    def controls(self):
        """Every button and menu entry. Each can be given to `Player.press`."""
        return controls.offered(self.message)

    @property
    def buttons(self):
        return [control.label for control in self.controls if control.value is None]

    @property
    def entries(self):
        return [control.label for control in self.controls if control.value is not None]

    def __repr__(self):
        return f"<{self.text!r} {self.buttons} {self.entries} {list(self.files)}>"


@cache
def _new_database():
    """Return a migrated, empty database. It is cached, since migrating would slow every test."""
    with TemporaryDirectory() as folder:
        prepare_file(path := Path(folder, "mawbound.db"))
        return path.read_bytes()


class World(Sandbox):
    """`skip(seconds)`, `bot`, `env`, `guild` and `channel` come from the sandbox."""

    async def __aenter__(self):
        if not (database := self.settings.database).exists():
            database.touch(mode=0o600)
            database.write_bytes(_new_database())
        return await super().__aenter__()

    def player(self, name, *, admin=False, channel=None):
        channel = channel or self.channel
        return Player(self, self.join(name, channel.guild, admin=admin), channel)

    async def restart(self, content=None):
        """Start a new bot on the same database, with nothing carried over in memory."""
        await self.bot.close()
        self.bot = self._new_bot()
        self.bot.content = content or self.bot.content
        await self.env.restart_bot(self.bot)

    async def rows(self, sql, *parameters):
        """Return the result of a query as plain tuples, to compare with expected values."""
        return [tuple(row) for row in await self.bot.db.search(sql, parameters)]

    def other_server(self, name="Another village"):
        """Create a second server and return its channel, for `player(channel=...)`."""
        return self.env.create_guild(name).create_text_channel("general")

    @property
    def now(self):
        """In Unix seconds."""
        return int(self.env.now().timestamp())

    async def skip_hours(self, hours):
        await self.skip(hours * 3600)

    async def skip_days(self, days):
        """Real days, of 24 hours."""
        await self.skip_hours(days * 24)

    async def posts_in(self, channel):
        """Return the bot's messages there that are not replies to a command, oldest first."""
        return [await Shown.of(m) for m in channel.history() if not m.interaction_metadata]


class Player:
    """Labels are matched as in the terminal demo: whole, or by words that only one label has."""

    seconds_per_move = 0.5
    """The clock moves this far before each command or press, to stay under the flood limit."""

    def __init__(self, world, member, channel):
        self.world, self.member, self.channel = world, member, channel
        self.id = member.id

    async def command(self, name, /, *, in_dm=False, **options):
        """Run a slash command, such as "dig" or "data export". A `Player` fills a user option."""
        options = {k: v.member if isinstance(v, Player) else v for k, v in options.items()}
        if in_dm:
            return await self._answer(self.member.user.slash(name, **options))
        return await self._answer(self.member.slash(self.channel, name, **options))

    async def press(self, shown, label):
        """Press a button or pick a menu entry, by its label or as one of `shown.controls`."""
        control = label if isinstance(label, controls.Control) else _find(shown.controls, label)
        return await self._answer(press(self.member, shown.message, control.custom_id, [control]))

    async def choose(self, shown, *labels):
        """Pick entries of one menu, even where a button has the same label."""
        entries = [control for control in shown.controls if control.value is not None]
        picks = [_find(entries, label) for label in labels]
        return await self._answer(press(self.member, shown.message, picks[0].custom_id, picks))

    async def autocomplete(self, name, option, typed="", **filled):
        """The suggestions, as name to value."""
        await self.world.env.advance_time(self.seconds_per_move)
        choices = await self.member.autocomplete(self.channel, name, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in choices}

    async def dms(self):
        """The notices that have reached them, oldest first."""
        return await self.world.posts_in(self.member.user.dm_channel)

    def close_dms(self):
        path = f"/channels/{self.member.user.dm_channel.id}/messages"
        self.world.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def export(self):
        (data,) = (await self.command("data export")).files.values()
        return loads(data)

    async def game(self):
        """Return a copy of their present `Game`, or None. This does not count as a visit."""
        turn = await self.world.bot.turns.peek(self.id)
        return turn and turn.game

    async def plant(self, game):
        """Replace all that is stored about them with a prepared `Game`, as of now."""
        bot = self.world.bot
        await bot.turns.erase_player(self.id)
        await bot.db.write(*store_game_statements(self.id, game, bot.clock.now()))

    async def edit(self, change):
        """Apply `change(game)` to their stored run, as an action with no reply."""
        await self.world.bot.turns.take(Actor(self.id), change, show_news=False)

    async def _answer(self, interaction):
        await self.world.env.advance_time(self.seconds_per_move)
        messages = answers(await interaction)
        assert messages, "The bot did not answer."
        return await Shown.of(messages[-1])


async def forge(player, route):
    """Press a button that no screen offers, with its action given as text, like `Stores[2]`."""
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Button(label="Forged", custom_id=f"{player.id}:0:{route}"))
    view.stop()
    channel = player.world.bot.get_partial_messageable(player.channel.id)
    return await player.press(Shown(await channel.send(view=view), {}), "Forged")


def _find(among, label):
    control = controls.find(among, label)
    assert control, f"No {label!r} among {[control.label for control in among]}"
    return control
