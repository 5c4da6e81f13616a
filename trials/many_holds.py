"""Trial: 10,000 servers that all need a post at once delay neither commands nor warning DMs.

Each server's Hold (its shared fortress) is under siege. Meanwhile members send /hold, and warnings
of death come due. Then the same Holds are put to sleep, and must cost no work.
"""

import asyncio
import sys
import time
from bisect import bisect_left
from collections import Counter
from pathlib import Path

from typer import echo

from benchmarks import rig
from benchmarks.population import Population, besieged
from bot.clock import DAY_MS, Clock
from bot.turns.holds import OpenHold
from db import holds, players, servers
from db.holds import HoldRow
from game.content import load_content
from game.hold import siege
from game.hold.loading import dump_hold
from game.units import HOUR
from loopback import Loopback, Reply, User
from loopback.clock import created_at
from loopback.load import Load
from tests.support.storage import store_game_statements
from trials.harness import query
from trials.thousand_deaths import MAX_REQUESTS_PER_SECOND, game_near_death

SERVERS, WARNED, MEMBERS = 10_000, 40, 400
COMMANDS_PER_SECOND, SETTLE_SECONDS = 20, 20
LEAD_SECONDS = 12 * HOUR
REPLIES = "create_interaction_response", "execute_webhook", "update_webhook_message"
"""Discord's global rate limit does not count these requests."""
MAX_DM_WAIT_SECONDS = 2.0
"""Jobs poll once a second, so even an idle bot may send a DM a second late."""


def store_sieges(world: Population) -> None:
    content, now = load_content(), int(time.time() * 1000)
    with world.writing() as connection:
        for guild in world.discord.guilds.values():
            connection.execute(*servers.set_channel(guild.id, guild.channels[0].id, now))
            connection.execute(*besieged(content, guild.id, now))


def store_runs_to_warn(
    world: Population, warned: list[User], first_due_at: float, seconds: int
) -> None:
    game = game_near_death(seconds_left=LEAD_SECONDS + 600)
    game.profile.settings.dms["warning"] = True
    with world.writing() as connection:
        for number, user in enumerate(warned):
            due = first_due_at + number * seconds / len(warned)
            for statement in store_game_statements(user.id, game, int((due - 600) * 1000)):
                connection.execute(*statement)
            connection.execute(*players.set_dm_channel(user.id, user.dm_channel.id))


async def check_under_siege(world: Population, seconds: int) -> bool:
    discord, guilds = world.discord, list(world.discord.guilds.values())
    members = [discord.user(f"member{number}", guilds[-number]) for number in range(MEMBERS)]
    warned = [discord.user(f"warned{number}", guilds[0]) for number in range(WARNED)]
    store_sieges(world)
    store_runs_to_warn(world, warned, time.time() + SETTLE_SECONDS, seconds // 2)
    due = dict(query(world.path, "SELECT user_id, due_at FROM runs"))
    visits = Counter[User]()

    async def play(member: User) -> Reply:
        visits[member] += 1
        options = {"gate": "north"} if (visits[member] + members.index(member)) % 2 else {}
        return await member.command("hold", **options)

    async with rig.running(world) as bot:
        began = time.time()
        await members[0].command("hold")
        load = Load(discord, bot, members, play)
        commands = await load.open_loop(rate=COMMANDS_PER_SECOND, seconds=seconds)
        await discord.until(lambda: all(user.dms for user in warned), 60)
    limited = [(at, name) for at, name in discord.requests if name not in REPLIES]
    each_second = (
        limited[n : bisect_left(limited, (at + 1,))] for n, (at, _) in enumerate(limited)
    )
    busiest = Counter(name for _, name in max(each_second, key=len))
    waits = [created_at(u.dms[0].id) - max(began, due[u.id] / 1000) for u in warned]
    ((updated,),) = query(world.path, "SELECT count(*) FROM holds WHERE revision")
    ((waiting,),) = query(world.path, "SELECT count(due_at) FROM posts")
    sent = sum(not post.origin for g in guilds for post in g.channels[0].history.values())
    echo(f"{updated:,} Holds were updated; {sent:,} posts went out, and {waiting:,} waited.")
    echo(f"At most {busiest.total()} requests in a second, beside replies: {dict(busiest)}")
    echo(f"{WARNED} warnings, each at most {max(waits):.2f} s after it came due.")
    echo(f"/hold: p50 {commands.p50_ms:.0f} ms, p99 {commands.p99_ms:.0f} ms, ", nl=False)
    echo(f"{commands.unanswered} unanswered.")
    is_quick = (
        max(waits) <= MAX_DM_WAIT_SECONDS and commands.p99_ms < 100 and not commands.unanswered
    )
    return sent > 0 and busiest.total() <= MAX_REQUESTS_PER_SECOND and is_quick


async def check_asleep(world: Population) -> bool:
    """Whether sleeping Holds are left alone. Each is stored just as the bot would store it."""
    content, clock, guild_ids = load_content(), Clock(), world.discord.guilds
    month_ago = clock.now() - 30 * DAY_MS
    row = HoldRow(0, 0, None, month_ago, 0, dump_hold(siege.new_hold(content, 0)))
    slept = OpenHold(row, content, clock, pace=1)
    slept.catch_up([], clock.now(), [])
    (sql, (_, *stored)), *_ = slept.statements()
    with world.writing() as connection:
        for table in ("holds", "watches", "posts", "runs", "notices"):
            connection.execute(f"DELETE FROM {table}")
        for guild_id in guild_ids:
            connection.execute(*holds.create(guild_id, month_ago, row.hold))
            connection.execute(sql, (guild_id, *stored))
    async with rig.running(world) as bot:
        await world.discord.until(lambda: "Ready as" in bot.log, 60)
        turns = "SELECT sum(revision) FROM holds"
        before, cpu = query(world.path, turns), bot.cpu_seconds
        await asyncio.sleep(10)
        taken, cpu = query(world.path, turns)[0][0] - before[0][0], bot.cpu_seconds - cpu
    echo(f"Asleep: {taken} turns in 10 s, and the whole bot used {cpu * 10:.1f}% of a core.")
    return not taken


async def run(folder: Path, seconds: int = 60) -> None:
    async with Loopback(strict=False) as discord:
        for number in range(SERVERS):
            discord.guild(f"village {number}")
        world = Population(discord, folder)
        passed = [await check_under_siege(world, seconds), await check_asleep(world)]
    sys.exit(not all(passed))
