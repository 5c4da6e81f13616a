"""Ten members answer one bell at once while the real bot is killed, bell after bell.

    python -m scripts.kill_bells [BELLS]

The members' clocks stand still, so the shifts that are gone count their answers. After each restart
every press is delivered again, and then all ten press anew.
"""

import asyncio
import random
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from pydantic_core import from_json

from bot.turns.seeds import new_seeds
from db import bells, servers
from db.compression import unpack
from db.database import open_database
from game.content import load_content
from game.core import Game
from game.lifecycle.manager import GameManager
from game.lifecycle.new_run import first_run
from game.state.profile import Profile
from game.systems.digger import tutorial
from loopback import Loopback
from loopback.guild import Guild
from loopback.user import User
from tests.support.planting import planted
from tests.support.process import launch

MEMBERS, KILLS_PER_BELL = 10, 2
CONTENT = load_content()
RULES, SHIFTS = CONTENT.bell, CONTENT.rules.shifts


def in_peril() -> Game:
    game = first_run(Profile(), CONTENT, new_seeds(0, pace=1))
    game.profile.settings.bell = True
    tutorial.start_clock(game)
    manager = GameManager(game)
    manager.renew_forecast()
    manager.catch_up(game.save.forecast.death_at - RULES.lead_seconds)
    return game


async def plant(database: Path, guild: Guild, ringer: User, members: list[User]) -> None:
    """The ringer is due at once, so the bot itself rings the bell."""
    now = int(time.time() * 1000)
    async with open_database(database) as db:
        await db.write(servers.set_channel(guild.id, guild.channels[0].id, now))
        for member in members:
            game = first_run(Profile(), CONTENT, new_seeds(0, pace=1))
            game.save.hands.shift_seconds = SHIFTS.most * SHIFTS.regain_seconds
            await db.write(*planted(member.id, game, now))
        await db.write(
            *planted(ringer.id, in_peril(), now),
            *servers.member_seen(ringer.id, guild.id, ringer.name, now),
            bells.played_in(ringer.id, guild.id),
        )


def audit(database: Path, members: list[User]) -> set[int]:
    """Those whose answer is stored, each of whom must have paid one shift, and nobody else any."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        connection.execute("BEGIN")
        saves = {
            who: unpack(save) for who, save in connection.execute("SELECT user_id, save FROM runs")
        }
        rows = [user_id for (user_id,) in connection.execute("SELECT user_id FROM bell_answers")]
    for member in members:
        left = from_json(saves[member.id])["hands"]["shift_seconds"] // SHIFTS.regain_seconds
        if SHIFTS.most - left != rows.count(member.id):
            sys.exit(f"{member.name} has {left} shifts, and {rows.count(member.id)} answers.")
    return {member.id for member in members if member.id in rows}


def end_of(text: str) -> int:
    return int(re.findall(r"<t:(\d+):[tf]>", text)[0])


async def one_bell(folder: Path, chance: random.Random) -> tuple[int, int]:
    """Gives how many presses were cut off, and how many of those after their commit."""
    database, cut_off, saved_unanswered = folder / "mawbound.db", 0, 0
    async with Loopback() as discord:
        guild = discord.guild("village")
        ringer, *members = (discord.user(f"member{n}", guild) for n in range(1 + MEMBERS))
        await plant(database, guild, ringer, members)
        bot = await launch(discord, folder)
        post = await discord.until(lambda: next(iter(guild.messages), None), within=30)
        promised, stored = end_of(post.text), set[int]()

        for _ in range(KILLS_PER_BELL):
            presses = {m.id: asyncio.create_task(m.click(post, "🔔")) for m in members}
            await asyncio.sleep(chance.uniform(0.01, 0.12))
            await bot.kill()
            await asyncio.sleep(0.05)  # For replies that had already left the bot.
            replies = {who: press.result() for who, press in presses.items() if press.done()}
            for press in presses.values():
                press.cancel()
            thanked = {who for who, reply in replies.items() if "You gave a shift" in reply.text}
            before, stored = stored, audit(database, members)
            if lost := (thanked | before) - stored:
                sys.exit(f"The answers of {lost} were lost.")
            if "ERROR" in bot.log:
                sys.exit(bot.log)
            cut_off += MEMBERS - len(replies)
            saved_unanswered += len(stored - before - thanked)
            bot = await launch(discord, folder)
            for interaction in [*discord.interactions.values()]:
                discord.deliver(interaction)

        replies = await asyncio.gather(*(member.click(post, "🔔") for member in members))
        if not all(reply.ephemeral for reply in replies):
            sys.exit("A reply was public.")
        if len(stored := audit(database, members)) != RULES.answers:
            sys.exit(f"{len(stored)} answers are stored.")
        expected = promised + RULES.answers * RULES.hold_seconds
        for _ in range(2):
            if (found := end_of((await ringer.command("status")).text)) != expected:
                sys.exit(f"The end is {found - promised} s later, not {expected - promised} s.")
        await bot.kill()
        bot = await launch(discord, folder, clock=True)
        discord.advance(200)  # A post rests for a minute, and longer after a send that was cut off.
        await discord.until(lambda: end_of(post.latest.text) == expected or None, within=30)
        posts = [each.text for each in guild.messages if not each.origin]
        if len(rung := [text for text in posts if not text.startswith("The chronicle")]) != 1:
            sys.exit(f"The channel has {len(rung)} posts of the bell.")
        if "ERROR" in bot.log or discord.violations:
            sys.exit(f"{bot.log}{discord.violations}")
    return cut_off, saved_unanswered


async def main(count: int) -> None:
    chance, results = random.Random(0), []
    for _ in range(count):
        with tempfile.TemporaryDirectory() as scratch:
            results.append(await one_bell(Path(scratch), chance))
    cut_off, saved = map(sum, zip(*results, strict=True))
    print(f"{count} bells, {count * (KILLS_PER_BELL + 1)} kills: none lost, doubled or stuck.")
    print(f"{cut_off} presses were cut off unanswered, {saved} of them after their commit.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 20))
