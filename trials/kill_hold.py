"""Trial: killing the bot while 200 members defend one Hold loses and doubles no watch.

The Hold is a server's shared fortress, and a watch is one member's press to defend it. A watch is
stored as a row, which a job later applies to the Hold. The pace is high, so sieges end meanwhile.
"""

import asyncio
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json
from typer import echo

from game.units import HP
from loopback import Loopback, Message, NoReply, User
from trials.harness import RNG, KillTrial, snapshot

MEMBERS, PACE = 200, 30_000


class Stored(NamedTuple):
    watches: Counter[int]  # by user id
    unapplied: int  # rows that the Hold has yet to take in
    siege_number: int


def audit(database: Path) -> Stored:
    """Check that the profiles, the rows of watches and the Hold agree, and return their counts."""
    with snapshot(database, check_integrity=True) as connection:
        profiles = connection.execute("SELECT user_id, profile FROM players").fetchall()
        rows = connection.execute("SELECT user_id, hp, siege FROM watches").fetchall()
        hold = from_json(connection.execute("SELECT hold FROM holds").fetchone()[0])
    spent = Counter({who: from_json(profile)["watches"]["stood"] for who, profile in profiles})
    if spent != (stood := Counter(who for who, _, _ in rows)):
        sys.exit(f"Spent for nothing: {spent - stood}. Stood for free: {stood - spent}.")
    for siege in filter(None, (hold, hold["last"])):
        taken = [(who, hp) for who, hp, number in rows if number == siege["number"]]
        figures = len(taken), len(dict(taken)), sum(hp for _, hp in taken) * HP
        if figures != (siege["watches"], siege["defenders"], siege.get("raised", figures[2])):
            sys.exit(f"Siege {siege['number']} does not add up to its rows: {figures}")
    return Stored(stood, sum(number is None for _, _, number in rows), hold["number"])


class HoldTrial(KillTrial):
    post: Message  # the siege's message in the channel, with the button
    unapplied_at_kills = 0

    def begin_round(self) -> None:
        self.watches_before, self.discord.interactions = audit(self.database).watches, {}
        self.confirmed = set[int]()

    async def play(self, player: User) -> None:
        with suppress(NoReply):
            if "You raised" in (await player.click(self.post, "Stand watch")).text:
                self.confirmed.add(player.id)

    async def wait_before_kill(self) -> None:
        enough = RNG.randrange(1, MEMBERS // 2)
        with suppress(TimeoutError):
            await self.discord.until(lambda: len(self.confirmed) >= enough, 2)

    def audit_after_kill(self) -> None:
        stored = audit(self.database)
        new_watches = stored.watches - self.watches_before
        if lost := self.confirmed - new_watches.keys():
            sys.exit(f"Kill {self.kills}: {len(lost)} confirmed watches were lost.")
        self.unanswered += MEMBERS - len(self.confirmed)
        self.committed_unanswered += new_watches.total() - len(self.confirmed)
        self.unapplied_at_kills += stored.unapplied

    async def audit_after_restart(self) -> None:
        self.redeliver_all()
        await asyncio.sleep(2)
        new_watches = (await self.audit_once_applied()).watches - self.watches_before
        if doubled := sum(count > 1 for count in new_watches.values()):
            sys.exit(f"Kill {self.kills}: {doubled} presses counted twice.")

    async def audit_once_applied(self) -> Stored:
        await self.discord.until(lambda: not audit(self.database).unapplied, 30)
        return audit(self.database)


async def run(folder: Path, kills: int = 50) -> None:
    async with Loopback(strict=False) as discord:
        guild = discord.guild("village")
        admin, channel = discord.user("admin", guild, admin=True), guild.channels[0]
        members = [discord.user(f"member{number}", guild) for number in range(MEMBERS)]
        trial = HoldTrial(discord, folder, members, pace=PACE)
        await trial.start_bot()
        await admin.command("server", chronicle=channel)
        await admin.command("hold")

        def siege_post() -> Message | None:
            posts = (one for one in channel.history.values() if one.buttons and not one.origin)
            return next((post for post in posts if "Siege" in post.text), None)

        trial.post = await discord.until(siege_post)
        await trial.kill_repeatedly(kills)
        trial.confirmed.clear()
        await asyncio.gather(*map(trial.play, members))
        watches, _, sieges = await trial.audit_once_applied()
    cut_off, committed = trial.unanswered, trial.committed_unanswered
    echo(f"{kills} kills, {watches.total():,} watches, {sieges} sieges.")
    echo("No watch was lost, doubled or stuck.")
    echo(f"{cut_off:,} presses were cut off, {committed:,} of them after their commit.")
    echo(f"{trial.unapplied_at_kills:,} watches were waiting for the Hold at a kill.")
    echo(f"With no kill, {len(trial.confirmed)} of {MEMBERS} presses at once stood a watch.")
