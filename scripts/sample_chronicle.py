"""Simulate two weeks in a server of 13 scripted members, and print the bot's channel posts.

    python -m scripts.sample_chronicle [FOLDER [DAYS]]

It prints each post as it is sent, and again when it has been edited. The pictures go to FOLDER.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

import discord

from bot.demo import controls, markdown
from bot.demo.sandbox import Sandbox
from bot.demo.village import Habit, Neighbour, pass_time_with_visits
from bot.settings import Settings
from game.units import HOUR

LATECOMER_DAY, READ_EVERY_HOURS = 6, 3
NEVER_RETURNS_HOURS = 10_000


def _habit(name: str, calling: str, hours: float, watches: int, bells: str) -> Habit:
    return Habit(
        name=name,
        calling=calling,
        hours_away=hours,
        works=True,
        watches=watches,
        answers_bells="answers" in bells,
        rings_bell="rings" in bells,
    )


HABITS = (
    _habit("Keen", "miner", 5, 1, "answers rings"),
    _habit("Steady", "mason", 8, 1, "answers"),
    _habit("Commuter", "engineer", 12, 1, "rings"),
    _habit("Owl", "hunter", 13, 1, "answers rings"),
    _habit("Loner", "steward", 11, 0, ""),
    _habit("Warden", "mason", 16, 2, "answers"),
    _habit("Daily", "steward", 24, 2, "answers rings"),
    _habit("Hasty", "miner", 23, 0, "rings"),
    _habit("Patchy", "engineer", 38, 3, "rings"),
    _habit("Rare", "hunter", 52, 1, "rings"),
    _habit("Weekly", "mason", 168, 6, "answers rings"),
    _habit("Quitter", "miner", NEVER_RETURNS_HOURS, 0, ""),
)
LATECOMER = _habit("Latecomer", "hunter", 6, 1, "answers rings")


class PostPrinter:
    def __init__(self, sandbox: Sandbox, folder: Path) -> None:
        self._sandbox, self._folder = sandbox, folder
        self._printed: dict[int, object] = {}
        self._pictures = 0

    async def print_if_changed(self, post: discord.Message) -> None:
        (embed,) = post.embeds
        if self._printed.get(post.id) == (said := embed.to_dict() | {"image": None}):
            return
        now = self._sandbox.env.now()
        print(f"\n--- {now:%d %b %H:%M}, {'edited' if post.id in self._printed else 'new'}")
        self._printed[post.id] = said
        for text in embed.title, embed.description:
            for line in markdown.terminal_lines(text or "", now, self._sandbox.names):
                print(line.plain)
        print(*(f"[{control.label}]" for control in controls.offered(post)))
        for attachment in post.attachments:
            self._pictures += 1
            path = self._folder / f"{self._pictures:03}-{attachment.filename}"
            await attachment.save(path)
            print(path)


async def main(folder: Path, days: int, scratch: Path) -> None:
    async with Sandbox(Settings.model_construct(database=scratch / "mawbound.db")) as sandbox:
        posts, printer = sandbox.guild.create_text_channel("village"), PostPrinter(sandbox, folder)

        def join(habit: Habit) -> Neighbour:
            return Neighbour(sandbox, habit, sandbox.join(habit.name, admin=True), sandbox.channel)

        members = [*map(join, HABITS)]
        for number, member in enumerate(members):
            member.next_visit_at += number * 2 * HOUR
        await members[0].command("server", chronicle=posts)
        for hour in range(0, days * 24, READ_EVERY_HOURS):
            if hour == LATECOMER_DAY * 24:
                members.append(join(LATECOMER))
            await pass_time_with_visits(sandbox, members, posts, READ_EVERY_HOURS * HOUR)
            for post in posts.history():
                await printer.print_if_changed(post)
        print("\n--- The season's board")
        await printer.print_if_changed(await members[0].command("top"))


if __name__ == "__main__":
    pictures = Path(sys.argv[1] if sys.argv[1:] else tempfile.mkdtemp(prefix="mawbound-posts-"))
    pictures.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(pictures, int(sys.argv[2]) if sys.argv[2:] else 14, Path(temporary)))
