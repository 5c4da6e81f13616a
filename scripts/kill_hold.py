"""Have 200 members press on one Hold at once, kill the real bot, and audit it, again and again.

    python -m scripts.kill_hold [KILLS]

After each restart every press is delivered again. The pace is high, so sieges end meanwhile.
"""

import asyncio
import random
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json

from game.units import HP
from loopback import Loopback, Message, NoReply, User
from tests.support.process import launch

MEMBERS, PACE = 200, 30_000


class Books(NamedTuple):
    stood: Counter[int]
    untaken: int
    siege: int


def audit(database: Path) -> Books:
    """Profiles, rows and the Hold must agree. Read-only, so the bot itself recovers the log."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as file:
        file.execute("BEGIN")
        if (verdict := file.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
            sys.exit(f"The integrity check failed: {verdict}")
        profiles = file.execute("SELECT user_id, profile FROM players").fetchall()
        rows = file.execute("SELECT user_id, hp, siege FROM watches").fetchall()
        hold = from_json(file.execute("SELECT hold FROM holds").fetchone()[0])
    spent = Counter({who: from_json(profile)["watches"]["stood"] for who, profile in profiles})
    if spent != (stood := Counter(who for who, _, _ in rows)):
        sys.exit(f"Spent for nothing: {spent - stood}. Stood for free: {stood - spent}.")
    for siege in filter(None, (hold, hold["last"])):
        taken = [(who, hp) for who, hp, number in rows if number == siege["number"]]
        figures = len(taken), len(dict(taken)), sum(hp for _, hp in taken) * HP
        if figures != (siege["watches"], siege["defenders"], siege.get("raised", figures[2])):
            sys.exit(f"Siege {siege['number']} does not add up to its rows: {figures}")
    return Books(stood, sum(number is None for _, _, number in rows), hold["number"])


async def main(kills: int, folder: Path) -> None:
    database, chance = folder / "mawbound.db", random.Random(0)
    confirmed, cut_off, saved_unanswered, left_untaken = set[int](), 0, 0, 0

    async def press(member: User, post: Message) -> None:
        with suppress(NoReply):
            if "You raised" in (await member.click(post, "Stand watch")).text:
                confirmed.add(member.id)

    async with Loopback(strict=False) as discord:
        guild = discord.guild("village")
        admin, channel = discord.user("admin", guild, admin=True), guild.channels[0]
        members = [discord.user(f"member{number}", guild) for number in range(MEMBERS)]
        bot = await launch(discord, folder, pace=PACE)
        await admin.command("server", chronicle=channel)
        await admin.command("hold")
        post = await discord.until(
            lambda: next(
                (
                    m
                    for m in channel.history.values()
                    if m.buttons and not m.origin and "Siege" in m.text
                ),
                None,
            )
        )
        for kill in range(1, kills + 1):
            before, discord.interactions = audit(database).stood, {}
            confirmed.clear()
            presses = [asyncio.create_task(press(member, post)) for member in members]
            enough = chance.randrange(1, MEMBERS // 2)
            await asyncio.wait(presses, timeout=0)
            with suppress(TimeoutError):
                await discord.until(lambda enough=enough: len(confirmed) >= enough, 2)
            await bot.kill()
            await asyncio.sleep(0.05)  # For answers that had already left the bot.
            for task in presses:
                task.cancel()
            killed = audit(database)
            cut_off += MEMBERS - len(confirmed)
            saved_unanswered += (killed.stood - before).total() - len(confirmed)
            left_untaken += killed.untaken
            if lost := confirmed - (killed.stood - before).keys():
                sys.exit(f"Kill {kill}: {len(lost)} confirmed watches were lost.")
            if "ERROR" in bot.log:
                sys.exit(bot.log)

            bot = await launch(discord, folder, pace=PACE)
            for interaction in list(discord.interactions.values()):
                discord.deliver(interaction)
            await asyncio.sleep(2)
            await discord.until(lambda: not audit(database).untaken, 30)
            if doubled := [n for n in (audit(database).stood - before).values() if n > 1]:
                sys.exit(f"Kill {kill}: {len(doubled)} presses counted twice.")

        confirmed.clear()
        await asyncio.gather(*(press(member, post) for member in members))
        await discord.until(lambda: not audit(database).untaken, 30)
        books = audit(database)

    print(f"{kills} kills, {books.stood.total():,} watches, {books.siege} sieges: ", end="")
    print("none lost, doubled or stuck.")
    print(f"{cut_off:,} presses were cut off, {saved_unanswered:,} of them after their commit.")
    print(f"{left_untaken:,} watches were waiting for the Hold at a kill.")
    print(f"With no kill, {len(confirmed)} of {MEMBERS} presses at once stood a watch.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 50, Path(scratch)))
