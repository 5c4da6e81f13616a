"""Trial: killing the bot while ten members answer one bell loses and doubles no answer.

A player close to death rings a bell: a post in the server's channel. Each member who answers it
pays one shift (an action point) to delay that death. The members' clocks are frozen, so the shifts
that are gone count their answers.
"""

import asyncio
import re
import sys
import time
from pathlib import Path

from typer import echo

from db import bells, servers
from db.database import open_database
from game.content import load_content
from loopback import Loopback, User
from tests.support.games import first_game
from tests.support.storage import store_game_statements
from trials.harness import RNG, KillTrial, saves_by_user, snapshot
from trials.thousand_deaths import game_near_death

MEMBERS, KILLS_PER_BELL = 10, 2
CONTENT = load_content()
RULES, SHIFTS = CONTENT.bell, CONTENT.rules.shifts


def shown_death_at(text: str) -> int:
    """Return the Unix time of the first Discord timestamp in a message."""
    return int(re.findall(r"<t:(\d+):[tf]>", text)[0])


class BellTrial(KillTrial):
    def __init__(self, discord: Loopback, folder: Path) -> None:
        self.guild = discord.guild("village")
        self.ringer, *members = (discord.user(f"member{n}", self.guild) for n in range(1 + MEMBERS))
        super().__init__(discord, folder, members)
        self.stored = set[int]()  # the members whose answers were stored at the last kill

    async def ring(self) -> None:
        """Store a run that is due at once, and wait for the bot to post its bell."""
        now, guild, ringer = int(time.time() * 1000), self.guild, self.ringer
        dying = game_near_death(RULES.lead_seconds)
        dying.profile.settings.bell = True
        async with open_database(self.database) as db:
            await db.write(servers.set_channel(guild.id, guild.channels[0].id, now))
            for seed, member in enumerate(self.players):
                game = first_game(seed)
                game.save.hands.shift_seconds = SHIFTS.max_saved * SHIFTS.regain_seconds
                await db.write(*store_game_statements(member.id, game, now))
            await db.write(
                *store_game_statements(ringer.id, dying, now),
                *servers.record_member(ringer.id, guild.id, ringer.name, now),
                bells.set_latest_server(ringer.id, guild.id),
            )
        await self.start_bot()
        self.post = await self.discord.until(lambda: next(iter(guild.messages), None), within=30)
        self.unaided_death_at = shown_death_at(self.post.text)

    def begin_round(self) -> None:
        self.replies: dict[int, str] = {}

    async def play(self, player: User) -> None:
        self.replies[player.id] = (await player.click(self.post, "🔔")).text

    async def wait_before_kill(self) -> None:
        await asyncio.sleep(RNG.uniform(0.01, 0.12))

    def audit_after_kill(self) -> None:
        thanked = {who for who, text in self.replies.items() if "You gave a shift" in text}
        before, self.stored = self.stored, self.audit_answers()
        if lost := (thanked | before) - self.stored:
            sys.exit(f"The answers of {lost} were lost.")
        self.unanswered += MEMBERS - len(self.replies)
        self.committed_unanswered += len(self.stored - before - thanked)

    async def audit_after_restart(self) -> None:
        self.redeliver_all()  # The next audit finds an answer that this doubles.

    def audit_answers(self) -> set[int]:
        """Check that each member paid one shift for each stored answer, and return who answered."""
        with snapshot(self.database, check_integrity=True) as connection:
            saves = saves_by_user(connection)
            answers = [who for (who,) in connection.execute("SELECT user_id FROM bell_answers")]
        for member in self.players:
            left = saves[member.id]["hands"]["shift_seconds"] // SHIFTS.regain_seconds
            if SHIFTS.max_saved - left != answers.count(member.id):
                sys.exit(f"{member.name} has {left} shifts, {answers.count(member.id)} answers.")
        return {member.id for member in self.players if member.id in answers}

    async def audit_full_bell(self) -> None:
        """Have everyone press again. The ringer's /status and the post must show the full delay."""
        replies = await asyncio.gather(*(member.click(self.post, "🔔") for member in self.players))
        if not all(reply.ephemeral for reply in replies):
            sys.exit("A reply was public.")
        if len(stored := self.audit_answers()) != RULES.max_answers:
            sys.exit(f"{len(stored)} answers are stored.")
        expected = self.unaided_death_at + RULES.max_answers * RULES.delay_seconds
        for _ in range(2):
            if error := shown_death_at((await self.ringer.command("status")).text) - expected:
                sys.exit(f"The time of death is wrong by {error} s.")
        await self.bot.kill()
        await self.start_bot(clock=True)
        self.discord.advance(200)  # Edits are a minute apart, and more after a send was cut off.
        await self.discord.until(lambda: shown_death_at(self.post.latest.text) == expected, 30)
        posts = [each.text for each in self.guild.messages if not each.origin]
        if (count := sum(not text.startswith("The chronicle") for text in posts)) != 1:
            sys.exit(f"The channel has {count} posts of the bell.")
        if "ERROR" in self.bot.log or self.discord.violations:
            sys.exit(f"{self.bot.log}{self.discord.violations}")


async def run(folder: Path, bell_count: int = 20) -> None:
    cut_off = committed = 0
    for number in range(bell_count):
        (own_folder := folder / str(number)).mkdir()
        async with Loopback() as discord:
            trial = BellTrial(discord, own_folder)
            await trial.ring()
            await trial.kill_repeatedly(KILLS_PER_BELL)
            await trial.audit_full_bell()
        cut_off += trial.unanswered
        committed += trial.committed_unanswered
    kills = bell_count * (KILLS_PER_BELL + 1)
    echo(f"{bell_count} bells, {kills} kills: none lost, doubled or stuck.")
    echo(f"{cut_off} presses were cut off unanswered, {committed} of them after their commit.")
