"""Compares 100,000 stored runs with 1,000: start-up, throughput, memory, daily job, erasures."""

import asyncio
import os
import time

from benchmarks import report, rig, saves, visits
from benchmarks.population import Population
from loopback import BotProcess, User
from loopback.load import Result
from tests.support.process import MAWBOUND

RUNS = 100_000
STRIDE = 97
"""Players this far apart are spread over the whole file, in the same mix of saves as any others."""
RATE, BUSY_SECONDS = 100, 80
SECONDS_BETWEEN_ERASURES = 5


async def measure() -> list[report.Target]:
    async with rig.empty_world() as world:
        empty_start = await _seconds_to_start(world)
    async with rig.empty_world() as world:
        few = await visits.all_at_once(world, world.add(saves.MIX, rig.PLAYERS), visits.TEXT)
    async with rig.empty_world() as world:
        players = world.add(saves.MIX, RUNS)
        size = world.path.stat().st_size / 1e9
        full_start = await _seconds_to_start(world)
        many = await visits.all_at_once(world, players[::STRIDE][: rig.PLAYERS], visits.TEXT)
        busy, backups = await _under_tick_and_backup(world, players[1::STRIDE][:400])
        erasing, erased = await _under_erasures(world, players)
    share, memory = many.per_second / few.per_second, max(many.peak_rss_mb, busy.peak_rss_mb)
    return [
        report.Target(
            f"{RATE} commands a second, {RUNS:,} runs ({size:.1f} GB), under tick and backup",
            "p99 < 100 ms, none unanswered",
            f"p99 {busy.p99_ms:.0f} ms, {busy.unanswered} unanswered, {backups} backups begun",
            busy.p99_ms < 100 and not busy.unanswered,
        ),
        report.Target(
            f"{RATE} commands a second, {RUNS:,} runs, through erasures and the end of a tick",
            "none waits 1 s, none unanswered",
            f"slowest {erasing.slowest_ms:.0f} ms, p99 {erasing.p99_ms:.0f} ms, "
            f"{erasing.unanswered} unanswered, {erased} erasures",
            erasing.slowest_ms < 1000 and not erasing.unanswered,
        ),
        report.Target(
            f"Throughput with {RUNS:,} runs against {rig.PLAYERS:,}",
            "≥ 90%",
            f"{share:.0%}: {many.per_second:.0f} against {few.per_second:.0f} a second, "
            f"{many.cpu_ms:.2f} against {few.cpu_ms:.2f} ms of CPU",
            share >= 0.9,
        ),
        report.Target(f"Memory with {RUNS:,} runs", "< 150 MB", f"{memory:.0f} MB", memory < 150),
        report.Target(
            f"Start to the first answer, {RUNS:,} runs",
            "within 1 s of an empty database",
            f"{full_start:.2f} s against {empty_start:.2f}",
            full_start - empty_start <= 1,
        ),
    ]


async def _seconds_to_start(world: Population) -> float:
    visitor, start = world.discord.user("visitor"), time.perf_counter()
    async with rig.running(world):
        await visitor.command("help")
        return time.perf_counter() - start


async def _under_tick_and_backup(world: Population, players: list[User]) -> tuple[Result, int]:
    """Run the load during the daily job (the tick) and repeated `mawbound backup`s.

    The tick's own backup comes only after its last run, which is after the load has ended.
    """
    world.set_tick(owed=True)
    async with rig.running(world) as bot:
        await asyncio.sleep(2)  # The first round of jobs begins the tick.
        begun: list[int] = []
        backing_up = asyncio.create_task(_back_up_again_and_again(world, bot, begun))
        load = visits.load(world, bot, players, visits.WHOLE)
        result = await load.open_loop(rate=RATE, seconds=BUSY_SECONDS)
        if backing_up.done() or rig.tick_is_done(bot) or len(begun) < 2:
            raise RuntimeError("The load must end inside the tick, and span a whole backup.")
        backing_up.cancel()
        await asyncio.wait([backing_up])
    return result, len(begun)


async def _under_erasures(world: Population, players: list[User]) -> tuple[Result, int]:
    """Run the load through erasures, and the tick's last 1,000 runs, clean-up and backup."""
    world.set_tick(owed=True, done_up_to=players[-1000].id)
    async with rig.running(world) as bot:
        leaving = players[3::STRIDE][: BUSY_SECONDS // SECONDS_BETWEEN_ERASURES]
        load = visits.load(world, bot, players[2::STRIDE][:1000], visits.WHOLE)
        result, _ = await asyncio.gather(
            load.open_loop(rate=RATE, seconds=BUSY_SECONDS), _erase_one_by_one(leaving)
        )
        if not rig.tick_is_done(bot):
            raise RuntimeError("The tick must end inside the load.")
    return result, len(leaving)


async def _erase_one_by_one(players: list[User]) -> None:
    for player in players:
        reply = await player.click(await player.command("data forget"), "Erase everything")
        if "Erased" not in reply.text:
            raise RuntimeError(f"A player was not erased: {reply.text}")
        await asyncio.sleep(SECONDS_BETWEEN_ERASURES)


async def _back_up_again_and_again(world: Population, bot: BotProcess, begun: list[int]) -> None:
    """Run the backups on the bot's core, so that the simulated Discord is not slowed."""
    env = os.environ | {"MAWBOUND_DATABASE": str(world.path)}
    while True:
        child = await asyncio.create_subprocess_exec(
            MAWBOUND, "backup", env=env, cwd=world.folder, stdout=asyncio.subprocess.DEVNULL
        )
        begun.append(child.pid)
        if hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(child.pid, os.sched_getaffinity(bot.pid))
        try:
            if await child.wait():
                return
        finally:
            if child.returncode is None:
                child.kill()
                await child.wait()
