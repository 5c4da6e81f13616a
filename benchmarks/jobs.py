"""Measures the CPU time of the bot's background jobs, and of the button that only a job posts."""

import time
from collections.abc import Callable
from typing import NamedTuple

from benchmarks import rig, saves
from benchmarks.population import Population
from benchmarks.saves import Age
from bot.turns.notice_kinds import NoticeKind
from db import bells, chronicles, runs, servers
from game.core import Game
from game.idle import status
from loopback import BotProcess, Reply, User
from loopback.guild import Guild
from loopback.load import Load

TICKED_RUNS = 1000
DMS = 100
SERVERS = 24
"""Posts go out at 8 a second, so their times include an eighth of a second of an idle bot."""
MEMBERS = 5


class Timing(NamedTuple):
    work: str
    cpu_ms: float
    done: int
    refused: int = 0
    has_file: bool = False


async def time_all() -> list[Timing]:
    each = _tick, _warnings, _deaths, _sieges, _chronicles
    return [*[await job() for job in each], *await _bells()]


async def _tick() -> Timing:
    async with rig.world_with_icons() as world:
        world.add(saves.MIX, TICKED_RUNS)
        world.set_tick(owed=True)
        ms = await _start_and_time_until(world, rig.tick_is_done)
    return Timing("job: the daily tick and its backup, for each run", ms / TICKED_RUNS, TICKED_RUNS)


async def _warnings() -> Timing:
    async with rig.world_with_icons() as world:
        games = [_near_death(game, status.warning_lead(game)) for game in saves.games()[Age.MIDDLE]]
        players = world.add_games(games, DMS, 0)
        with world.writing() as connection:
            for player in players:
                connection.execute(*runs.request_warning(player.id))
        ms = await _start_and_time_until(world, lambda _: all(player.dms for player in players))
    return Timing("job: a due run and its warning DM", ms / DMS, DMS)


async def _deaths() -> Timing:
    async with rig.world_with_icons() as world:
        players = world.add_games(saves.games()[Age.MIDDLE], DMS, saves.YEAR_SECONDS)
        ms = await _start_and_time_until(world, lambda _: all(player.dms for player in players))
    return Timing("job: a due run and its death DM", ms / DMS, DMS, has_file=True)


async def _sieges() -> Timing:
    async with rig.world_with_icons() as world:
        for _ in range(SERVERS):
            world.add(saves.MIX, MEMBERS)
        _choose_channels(world)
        ms = await _start_and_time_until(world, lambda _: _all_have_posts(world))
    return Timing("job: a Hold's turn and its post", ms / SERVERS, SERVERS, has_file=True)


async def _chronicles() -> Timing:
    async with rig.world_with_icons() as world:
        fallen = [
            player
            for _ in range(SERVERS)
            for player in world.add_games(saves.games()[Age.MIDDLE], 2, saves.YEAR_SECONDS)
        ]
        _choose_channels(world, with_holds=False)
        # Let the deaths be recorded first, so that the chronicle has something to report.
        await _start_and_time_until(world, lambda _: all(player.dms for player in fallen))
        with world.writing() as connection:
            for statement in chronicles.queue_for_tick(world.last_tick, 0):
                connection.execute(*statement)
        ms = await _start_and_time_until(world, lambda _: _all_have_posts(world))
    return Timing("job: a chronicle", ms / SERVERS, SERVERS, has_file=True)


async def _bells() -> list[Timing]:
    async with rig.world_with_icons() as world:
        games = [_about_to_ring(), *[saves.games()[Age.EARLY][0]] * (MEMBERS - 1)]
        parties = [world.add_games(games, MEMBERS, 0) for _ in range(SERVERS)]
        _choose_channels(world, with_holds=False)
        with world.writing() as connection:
            for ringer, *_ in parties:
                connection.execute(*bells.set_latest_server(ringer.id, _guild_of(ringer).id))
                connection.execute(*runs.request_warning(ringer.id))
        async with rig.running(world) as bot:
            ms = await _cpu_ms_until(world, bot, lambda _: _all_have_posts(world))
            members = [member for _, *others in parties for member in others]
            answers = await Load(world.discord, bot, members, _answer).closed_loop(
                concurrency=MEMBERS, count=len(members)
            )
    return [
        Timing("job: a bell and its post", ms / SERVERS, SERVERS, has_file=True),
        Timing("button AnswerBell", answers.cpu_ms, answers.completed),
    ]


def _about_to_ring() -> Game:
    game = saves.left_alone(saves.games()[Age.EARLY][0], 0)
    game.profile.settings.bell = True
    game.profile.settings.dms[NoticeKind.WARNING.key] = False  # It is timed separately.
    return _near_death(game, game.content.bell.lead_seconds)


def _near_death(game: Game, seconds_left: int) -> Game:
    return saves.left_alone(game, saves.seconds_to_live(game) - seconds_left)


async def _answer(member: User) -> Reply:
    return await member.click(next(iter(_guild_of(member).messages)), "🔔")


def _guild_of(player: User) -> Guild:
    (guild,) = player.guilds
    return guild


def _choose_channels(world: Population, *, with_holds: bool = True) -> None:
    now = int(time.time() * 1000)
    with world.writing() as connection:
        for guild in world.discord.guilds.values():
            connection.execute(*servers.set_channel(guild.id, guild.channels[0].id, now))
        if not with_holds:
            connection.execute("DELETE FROM holds")


def _all_have_posts(world: Population) -> bool:
    return all(any(guild.messages) for guild in world.discord.guilds.values())


async def _start_and_time_until(world: Population, is_done: Callable[[BotProcess], bool]) -> float:
    async with rig.running(world) as bot:
        return await _cpu_ms_until(world, bot, is_done)


async def _cpu_ms_until(
    world: Population, bot: BotProcess, is_done: Callable[[BotProcess], bool]
) -> float:
    before = bot.cpu_seconds
    await world.discord.until(lambda: is_done(bot), within=120)
    return 1000 * (bot.cpu_seconds - before)
