"""Commands sent while the bot cannot answer them all: each must be applied only if answered.

    python -m scripts.upsets

The soak does the same between its minutes. As in `scripts.kill`, each command spends one stone.
"""

import asyncio
import signal
import sys
import tempfile
from collections import Counter
from os import kill
from pathlib import Path

from loopback import BotProcess, Loopback
from loopback.interaction import Reply
from loopback.load import Load
from loopback.user import User
from scripts.kill import applied, plant
from tests.support.process import launch

WALLERS = 1_000
UPSET_SECONDS, OVERLOAD_SECONDS = 5, 15
SHARE_OF_CAPACITY = 0.8
MEMORY_GROWTH = 0.25


class Upsets:
    def __init__(self, discord: Loopback, database: Path) -> None:
        guild = discord.guild("wallers")
        self.players = [discord.user(f"waller{number}", guild) for number in range(WALLERS)]
        self.checks: dict[str, bool] = {}
        self._discord, self._database = discord, database
        self._answered, self._under_way, self._excused = Counter(), Counter(), Counter()

    async def plant(self) -> None:
        await plant(self._database, self.players)

    async def gateway_down(self, bot: BotProcess) -> None:
        sending = asyncio.create_task(self._load(bot).open_loop(rate=20, seconds=UPSET_SECONDS + 2))
        async with self._discord.gateway.down():
            await asyncio.sleep(UPSET_SECONDS)
        await self._audit("gateway down", (await sending).unanswered)

    async def stall(self, bot: BotProcess) -> None:
        sending = asyncio.create_task(self._load(bot).open_loop(rate=20, seconds=UPSET_SECONDS + 2))
        await asyncio.sleep(1)
        self._excused += self._under_way  # These may be stopped between commit and reply.
        kill(bot.pid, signal.SIGSTOP)
        await asyncio.sleep(UPSET_SECONDS)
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
        self.checks[answered] = share >= SHARE_OF_CAPACITY
        self.checks[f"memory meanwhile {growth:+.0%}"] = growth < MEMORY_GROWTH
        await self._audit("above capacity", over.unanswered + over.refused)

    def _load(self, bot: BotProcess) -> Load:
        return Load(self._discord, bot, self.players, self._play, _is_refusal)

    async def _play(self, player: User) -> Reply:
        self._under_way[player.id] += 1
        try:
            reply = await player.command("wall", material="stone", blocks=1)
        finally:
            self._under_way[player.id] -= 1
        self._answered[player.id] += not _is_refusal(reply)
        return reply

    async def _audit(self, upset: str, shed: int) -> None:
        await asyncio.sleep(2)
        found = Counter(applied(self._database, self.players))
        lost, unasked = self._answered - found, found - self._answered
        verdict = (
            f"{upset}: {shed:,} shed, {unasked.total()} applied unanswered, {lost.total()} lost"
        )
        self.checks[verdict] = bool(shed) and not lost and not unasked - self._excused
        self._answered, self._excused = found, Counter()


def _is_refusal(reply: Reply) -> bool:
    """One that follows a public deferral leaves only a line of plain text in the channel."""
    return reply.ephemeral or not reply.embeds


def report(checks: dict[str, bool]) -> None:
    for check, passed in checks.items():
        print("ok  " if passed else "FAIL", check)
    sys.exit(not all(checks.values()))


async def main(folder: Path) -> dict[str, bool]:
    async with Loopback() as discord:
        upsets = Upsets(discord, folder / "mawbound.db")
        await upsets.plant()
        bot = await launch(discord, folder)
        for upset in upsets.gateway_down, upsets.stall, upsets.overload:
            await upset(bot)
        return upsets.checks | {"no error logged": "ERROR" not in bot.log}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report(asyncio.run(main(Path(scratch))))
