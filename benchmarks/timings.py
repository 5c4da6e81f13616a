"""Every command, button, autocomplete and job, timed in the real process and listed worst first."""

import asyncio
import random
import statistics
from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks import hidden_buttons, jobs, moves, report, rig, saves
from benchmarks.jobs import Timing
from benchmarks.moves import Move, NotOffered, Press
from benchmarks.population import Population
from benchmarks.saves import Age
from game.core import Game
from loopback import BotProcess, Reply, User
from loopback.load import Load, Result

PERFORMANCE_DOC = Path(__file__).parents[1] / "docs/performance.md"
REPEATS = 100
IN_FLIGHT = 16
CRAWL_COPIES = 250
"""How many copies of each sample save the crawl has. It uses up one for each move that it tries."""


class Way(NamedTuple):
    """The shortest series of moves that ends in a given one, on one of the sample saves."""

    age: Age
    game: Game
    moves: list[Move]


async def measure() -> list[report.Target]:
    floor, usual = [await rig.baseline(name, 2000) for name in ("floor", "conventional")]
    timings, unreached = await _time_moves()
    text = [t.cpu_ms for t in timings if t.work.startswith("/") and not t.has_file]
    typing = max((t for t in timings if t.work.startswith("autocomplete")), key=lambda t: t.cpu_ms)
    timings += [
        *await jobs.time_all(),
        Timing("baseline floor.py", floor.cpu_ms, floor.completed),
        Timing("baseline conventional.py", usual.cpu_ms, usual.completed),
    ]
    report.table(
        "CPU time of the bot's process for one of each. A command includes 8 hours' catch-up.",
        ("Work", "ms", "× floor", "× conventional", "Picture or file", "Done", "Refused"),
        [
            (work, ms, ms / floor.cpu_ms, ms / usual.cpu_ms, "yes" if file else "", done, refused)
            for work, ms, done, refused, file in sorted(timings, key=lambda t: -t.cpu_ms)
        ],
    )
    if unreached := [work for work in unreached if work not in {t.work for t in timings}]:
        print(f"Refused or not offered on any sample save, so not timed: {', '.join(unreached)}\n")
    median = statistics.median(text)
    result = f"{typing.cpu_ms:.2f} ms at worst; the median text command takes {median:.2f}"
    target = "no dearer than a text command"
    return [
        report.Target("Any autocomplete", target, result, typing.cpu_ms <= median),
        _expensive_work_target(timings),
    ]


def _expensive_work_target(timings: list[Timing]) -> report.Target:
    median = statistics.median(t.cpu_ms for t in timings if t.work.startswith("/"))
    expensive = [t for t in timings if t.cpu_ms > 4 * median and not t.work.startswith("baseline")]
    listed = "; ".join(f"{t.work}, {t.cpu_ms / median:.1f}×" for t in expensive) or "none"
    return report.Target(
        "Work that costs over four times the median command",
        "has its reason in docs/performance.md",
        f"The median takes {median:.2f} ms. Over: {listed}",
        all(f"`{t.work}`" in PERFORMANCE_DOC.read_text("utf-8") for t in expensive),
    )


async def _time_moves() -> tuple[list[Timing], list[str]]:
    found, unreached = await _crawl()
    timings = []
    async with rig.world_with_icons() as world:
        players_by_move = {move: _players_for(world, ways) for move, ways in found.items()}
        async with rig.running(world) as bot:
            for move, ways_by_player in players_by_move.items():
                result, has_file = await _time(world, bot, move, ways_by_player)
                timings.append(
                    Timing(str(move), result.cpu_ms, result.completed, result.refused, has_file)
                )
    return [t for t in timings if t.done], unreached + [t.work for t in timings if not t.done]


async def _crawl() -> tuple[dict[Move, list[Way]], list[str]]:
    found: defaultdict[Move, list[Way]] = defaultdict(list)

    async def explore(age: Age, game: Game, unused_players: list[User]) -> None:
        """Search breadth first, with a fresh copy of the save for each try."""
        ways, seen = deque([move] for move in moves.registered(world.discord)), set()
        while ways:
            way = ways.popleft()
            with suppress(NotOffered):  # What is offered can change from one second to the next.
                reply = await moves.follow(unused_players.pop(), way)
                if not moves.is_refusal(reply):
                    found[way[-1]].append(Way(age, game, way))
                    new = [press for press in moves.offers(reply) if press not in seen]
                    seen.update(new)
                    ways += ([*way, press] for press in new)

    async with rig.empty_world() as world:
        parties = [
            (age, game, world.add_games([game], CRAWL_COPIES, saves.AWAY_SECONDS))
            for age, games in saves.games().items()
            for game in games
        ]
        async with rig.running(world):
            await asyncio.gather(*(explore(*party) for party in parties))
        known = {*moves.registered(world.discord), *moves.every_press()}
    for ages, way in hidden_buttons.WAYS:
        found[way[-1]] = [Way(age, game, way) for age in ages for game in saves.games()[age]]
    return found, sorted({*map(str, known)} - {*map(str, found)})


def _players_for(world: Population, ways: list[Way]) -> dict[User, Sequence[Move]]:
    """Add players in the usual mix of saves that offer the move, or else in any that do."""
    usual = [way for way in ways for _ in range(saves.MIX.count(way.age))]
    chosen = random.Random(0).choices(usual or ways, k=REPEATS)
    players = world.add_games([way.game for way in chosen], REPEATS, saves.AWAY_SECONDS)
    hidden_buttons.prepare(world, ways[0].moves, players)
    return {player: way.moves for player, way in zip(players, chosen, strict=True)}


async def _time(
    world: Population, bot: BotProcess, move: Move, ways_by_player: dict[User, Sequence[Move]]
) -> tuple[Result, bool]:
    """Bring each player to the move first, so that only the move itself is timed."""
    screens: dict[User, Reply | None] = {}
    for player, way in ways_by_player.items():
        with suppress(NotOffered):
            screen = await moves.follow(player, way[:-1])
            if not isinstance(move, Press) or move in moves.offers(screen):
                screens[player] = screen
    files = []

    async def play(player: User) -> Reply:
        reply = await move.make(player, screens[player])
        files.append(bool(reply.attachments))
        return reply

    load = Load(world.discord, bot, list(screens), play, moves.is_refusal)
    result = await load.closed_loop(concurrency=IN_FLIGHT, count=len(screens))
    return result, any(files)
