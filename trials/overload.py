"""Trial: while the bot cannot answer every command, a command is applied only if it is answered.

The disruptions are a lost gateway connection, a stopped process and twice the bot's capacity. Each
command spends one stone, so the stone that is gone counts the commands applied.
"""

import asyncio
import signal
import sys
from collections import Counter
from os import kill
from pathlib import Path

from typer import echo

from loopback import BotProcess, Loopback, Reply, User
from loopback.load import Load
from tests.support.process import launch
from trials.kill import count_applied, store_runs_with_stone

PLAYERS = 1_000
DOWN_SECONDS, OVERLOAD_SECONDS = 5, 15
MIN_SHARE_OF_CAPACITY = 0.8
MAX_MEMORY_GROWTH = 0.25


class Disruptor:
    def __init__(self, discord: Loopback, database: Path) -> None:
        guild = discord.guild("wallers")
        self.players = [discord.user(f"waller{number}", guild) for number in range(PLAYERS)]
        self.checks: dict[str, bool] = {}  # whether each passed, by its description
        self._discord, self._database = discord, database
        self._answered, self._in_flight, self._excused = Counter(), Counter(), Counter()

    async def gateway_down(self, bot: BotProcess) -> None:
        sending = asyncio.create_task(self._load(bot).open_loop(rate=20, seconds=DOWN_SECONDS + 2))
        async with self._discord.gateway.down():
            await asyncio.sleep(DOWN_SECONDS)
        await self._audit("gateway down", (await sending).unanswered)

    async def stall(self, bot: BotProcess) -> None:
        sending = asyncio.create_task(self._load(bot).open_loop(rate=20, seconds=DOWN_SECONDS + 2))
        await asyncio.sleep(1)
        self._excused += self._in_flight  # These may be stopped between commit and reply.
        kill(bot.pid, signal.SIGSTOP)
        await asyncio.sleep(DOWN_SECONDS)
        kill(bot.pid, signal.SIGCONT)
        await self._audit("a stall", (await sending).unanswered)

    async def overload(self, bot: BotProcess) -> None:
        load, strict = self._load(bot), self._discord.strict
        self._discord.strict = False  # Or the stand-in would be the slower of the two.
        calm = await load.closed_loop(concurrency=64, count=2_000)
        over = await load.open_loop(rate=2 * calm.per_second, seconds=OVERLOAD_SECONDS)
        self._discord.strict = strict
        share = over.completed / OVERLOAD_SECONDS / calm.per_second
        growth = over.peak_rss_mb / calm.peak_rss_mb - 1
        answered = f"at twice {calm.per_second:.0f} a second, {share:.0%} of that is answered"
        self.checks[answered] = share >= MIN_SHARE_OF_CAPACITY
        self.checks[f"memory meanwhile {growth:+.0%}"] = growth < MAX_MEMORY_GROWTH
        await self._audit("above capacity", over.unanswered + over.refused)

    def _load(self, bot: BotProcess) -> Load:
        return Load(self._discord, bot, self.players, self._play, _is_refusal)

    async def _play(self, player: User) -> Reply:
        self._in_flight[player.id] += 1
        try:
            reply = await player.command("wall", material="stone", blocks=1)
        finally:
            self._in_flight[player.id] -= 1
        self._answered[player.id] += not _is_refusal(reply)
        return reply

    async def _audit(self, disruption: str, shed: int) -> None:
        await asyncio.sleep(2)
        applied = count_applied(self._database, self.players)
        lost, unanswered = self._answered - applied, applied - self._answered
        counts = f"{shed:,} shed, {unanswered.total()} applied unanswered, {lost.total()} lost"
        verdict = f"{disruption}: {counts}"
        self.checks[verdict] = bool(shed) and not lost and not unanswered - self._excused
        self._answered, self._excused = applied, Counter()


def _is_refusal(reply: Reply) -> bool:
    """Whether the bot refused. A refusal is private, or plain text after a public deferral."""
    return reply.ephemeral or not reply.embeds


def report_and_exit(checks: dict[str, bool]) -> None:
    for check, passed in checks.items():
        echo(f"{'ok  ' if passed else 'FAIL'} {check}")
    sys.exit(not all(checks.values()))


async def run(folder: Path) -> None:
    async with Loopback() as discord:
        disruptor = Disruptor(discord, folder / "mawbound.db")
        await store_runs_with_stone(folder / "mawbound.db", disruptor.players)
        bot = await launch(discord, folder)
        for disruption in disruptor.gateway_down, disruptor.stall, disruptor.overload:
            await disruption(bot)
        checks = disruptor.checks | {"no error logged": "ERROR" not in bot.log}
    report_and_exit(checks)
