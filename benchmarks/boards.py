"""/top on boards of a million players, and what it does to the commands beside it."""

import asyncio
import random
import time
from collections.abc import Iterator
from itertools import cycle

from benchmarks import report, rig, saves, visits
from benchmarks.population import Population
from bot import months
from bot.routes import Route, codec
from bot.routes.contests import Race, SeasonBoard
from bot.routes.places import Boards
from bot.turns.contests import race_key
from db.boards import EVERYWHERE, PAGE_SIZE, Board, Contest
from game.lifecycle import harrow
from loopback import Reply, User

RANKED = 1_000_000
PAGES = [RANKED // PAGE_SIZE * tenths // 10 for tenths in range(11)]
MOST_MS = 50
# The two ways to be slow: few values with huge ties, and many values with few players on each.
SPREADS: dict[Board | Contest, tuple[int, int]] = {
    Board.DAYS: (9, 25),
    Board.TILES: (30, 2500),
    Contest.SEASON: (10, 200),
    Contest.RACE: (5, 20),
}
TERRAIN, RACE_DAY = 1, 4
NEVER_RETURN = 0.4
"""This share of players ties on the lowest value."""


async def measure() -> list[report.Target]:
    async with rig.empty_world() as world:
        players = world.add(saves.MIX, 2 * rig.PLAYERS)
        readers, others = players[: rig.PLAYERS], players[rig.PLAYERS :]
        _rank_a_million(world, readers)
        async with rig.running(world) as bot:
            load = visits.load(world, bot, others, visits.TEXT)
            alone = await load.open_loop(rate=100, seconds=3)
            pages, stop = [], asyncio.Event()
            reading = asyncio.create_task(_read_pages(readers, pages, stop))
            beside = await load.open_loop(rate=100, seconds=3)
            stop.set()
            await reading
    slowest = 1000 * max(page.seconds for page in pages)
    # A command that had waited for a page would have taken longer by about a page's time.
    typical = 1000 * sum(page.seconds for page in pages) / len(pages)
    return [
        report.Target(
            f"Any /top page with own rank, {RANKED:,} players",
            f"< {MOST_MS} ms",
            f"{slowest:.0f} ms at worst, {typical:.0f} on average, over {len(pages)} pages",
            slowest < MOST_MS,
        ),
        report.Target(
            "Commands while pages are read without a break",
            "do not wait: the median grows by less than half a page's time",
            f"median {beside.p50_ms:.1f} ms, against {alone.p50_ms:.1f} alone",
            beside.p50_ms - alone.p50_ms < typical / 2,
        ),
    ]


async def _read_pages(readers: list[User], pages: list[Reply], stop: asyncio.Event) -> None:
    """Pages from the first to the last, by players ranked anywhere, the worst place included."""
    routes = [_route(board, page) for page in PAGES for board in SPREADS]
    screen = await readers[0].command("top", scope="everywhere")
    for reader, route in zip(cycle(reversed(readers)), cycle(routes)):
        pages.append(await reader.use(screen, codec.custom_id(reader.id, 0, route)))
        if stop.is_set() and len(pages) >= len(routes):
            return


def _route(board: Board | Contest, page: int) -> Route:
    if isinstance(board, Board):
        return Boards(board, True, "", page)
    if board is Contest.SEASON:
        return SeasonBoard(everywhere=True, page=page)
    return Race(everywhere=True, terrain=TERRAIN, day=RACE_DAY, page=page)


def _rank_a_million(world: Population, readers: list[User]) -> None:
    """The crowd has bests but no runs. The readers come last in any tie that they are in."""
    draws, now = random.Random(0), int(time.time() * 1000)
    user_ids = [*range(1, RANKED - 2 * rig.PLAYERS + 1), *(reader.id for reader in readers)]

    keys: dict[Board | Contest, str] = {
        Contest.SEASON: str(months.season_at(now // 1000)),
        Contest.RACE: race_key(harrow.encode(TERRAIN, 0), RACE_DAY),
    }

    def rows(board: Board | Contest) -> Iterator[tuple[object, ...]]:
        lowest, mean = SPREADS[board]
        for user_id in user_ids:
            gain = 0 if draws.random() < NEVER_RETURN else int(draws.expovariate(1 / mean))
            # Contests break ties by the best trial or by tiles, which a lowest score fixes too.
            tiebreak = -draws.randrange(100) if gain and board in keys else 0
            key = keys.get(board, "")
            yield user_id, EVERYWHERE, board.value, lowest + gain, now, key, tiebreak

    with world.writing() as connection:
        for board in SPREADS:
            connection.executemany(
                """
                INSERT INTO bests VALUES (?1, ?2, 1, ?3, ?6, ?4, ?7, ?5, '', 'Sigrun', 1)
                ON CONFLICT DO UPDATE SET value = ?4, at = ?5, tiebreak = ?7
                """,
                rows(board),
            )
