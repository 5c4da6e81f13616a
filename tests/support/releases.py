"""Loads the database, exports and buttons that each past release left in tests/fixtures/."""

import gzip
import json
import shutil
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from discord import Permissions

from tests.support.world import Player, World

RELEASES = sorted(
    path for path in (Path(__file__).parents[1] / "fixtures").iterdir() if path.is_dir()
)


def exports(release):
    return json.loads(gzip.decompress((release / "exports.json.gz").read_bytes()))


def buttons(release):
    return [json.loads(line) for line in (release / "buttons.jsonl").read_text().splitlines()]


@asynccontextmanager
async def resumed(release, settings):
    """Start the bot on a release's database, as of its copy. Yield the world and its players."""
    scene = json.loads((release / "scene.json").read_text())
    shutil.copy(release / "mawbound.sqlite", settings.database)
    world = World(settings)
    env = world.env
    env.backend.advance_clock((datetime.fromisoformat(scene["at"]) - env.now()).total_seconds())
    async with world:
        channels, players = {}, {}
        for name, (user_id, guild_id) in scene["players"].items():
            if guild_id not in channels:
                channels[guild_id] = env.create_guild(id=guild_id).create_text_channel("general")
            with patch.object(env.backend, "snowflake", return_value=user_id):
                user = env.create_user(name)
            channel = channels[guild_id]
            admin = channel.guild.create_role("Admin", permissions=Permissions(manage_guild=True))
            players[name] = Player(world, channel.guild.add_member(user, roles=[admin]), channel)
        yield world, players
