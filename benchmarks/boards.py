"""Times /top on leaderboards of a million players, and the commands that run meanwhile."""

import asyncio
import random
import time
from collections.abc import Iterator
from itertools import cycle

from benchmarks import report, rig, saves, visits
from benchmarks.population import Population
from bot import months
from bot.routes import Route, codec
from bot.routes.community import Race, SeasonBoard
from bot.routes.navigation import Boards
from bot.turns.board_scores import race_key
from db.boards import EVERYWHERE, PAGE_SIZE, Board, Contest
from game.lifecycle import harrow
from loopback import Reply, User

RANKED_PLAYERS = 1_000_000
PAGES = [RANKED_PLAYERS // PAGE_SIZE * tenths // 10 for tenths in range(11)]
TARGET_MS = 100
# Each board's lowest score, and the mean gain above it. They cover both a few values with huge
# ties and many values with few players on each.
SCORE_SPREADS: dict[Board | Contest, tuple[int, int]] = {
    Board.DAYS: (9, 25),
    Board.TILES: (30, 2500),
    Contest.SEASON: (10, 200),
    Contest.RACE: (5, 20),
}
TERRAIN, RACE_DAY = 1, 4
SHARE_ON_LOWEST_SCORE = 0.4  # Players who tried the game once and never came back.


async def measure() -> list[report.Target]:
    async with rig.empty_world() as world:
        players = world.add(saves.MIX, 2 * rig.PLAYERS)
        readers, others = players[: rig.PLAYERS], players[rig.PLAYERS :]
        _fill_boards(world, readers)
        async with rig.running(world) as bot:
            load = visits.load(world, bot, others, visits.TEXT)
            alone = await load.open_loop(rate=100, seconds=3)
            pages, stop = [], asyncio.Event()
            reading = asyncio.create_task(_read_pages(readers, pages, stop))
            during_pages = await load.open_loop(rate=100, seconds=3)
            stop.set()
            await reading
    slowest_ms = 1000 * max(page.seconds for page in pages)
    # A command that had waited for a page would have taken longer by about a page's time.
    mean_ms = 1000 * sum(page.seconds for page in pages) / len(pages)
    return [
        report.Target(
            f"Any /top page with own rank, {RANKED_PLAYERS:,} players",
            f"< {TARGET_MS} ms",
            f"{slowest_ms:.0f} ms at worst, {mean_ms:.0f} on average, of {len(pages)} pages",
            slowest_ms < TARGET_MS,
        ),
        report.Target(
            "Commands while pages are read without a break",
            "do not wait: the median grows by less than half a page's time",
            f"median {during_pages.p50_ms:.1f} ms and p99 {during_pages.p99_ms:.0f}, "
            f"against {alone.p50_ms:.1f} and {alone.p99_ms:.0f} alone",
            during_pages.p50_ms - alone.p50_ms < mean_ms / 2,
        ),
    ]


async def _read_pages(readers: list[User], pages: list[Reply], stop: asyncio.Event) -> None:
    """Read pages from the first to the last, as players of every rank, into `pages`."""
    routes = [_route(board, page) for page in PAGES for board in SCORE_SPREADS]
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


def _fill_boards(world: Population, readers: list[User]) -> None:
    """Insert scores for made-up players who have no run, and for the readers, last in any tie."""
    rng, now = random.Random(0), int(time.time() * 1000)
    user_ids = [*range(1, RANKED_PLAYERS - 2 * rig.PLAYERS + 1), *(reader.id for reader in readers)]

    challenges: dict[Board | Contest, str] = {
        Contest.SEASON: str(months.season_at(now // 1000)),
        Contest.RACE: race_key(harrow.encode(TERRAIN, 0), RACE_DAY),
    }

    def rows(board: Board | Contest) -> Iterator[tuple[object, ...]]:
        lowest, mean = SCORE_SPREADS[board]
        for user_id in user_ids:
            is_lowest = rng.random() < SHARE_ON_LOWEST_SCORE
            gain = 0 if is_lowest else int(rng.expovariate(1 / mean))
            # Only contests have a tiebreak, and it is the same for all on the lowest score.
            tiebreak = -rng.randrange(100) if gain and board in challenges else 0
            challenge = challenges.get(board, "")
            yield user_id, EVERYWHERE, board.value, lowest + gain, now, challenge, tiebreak

    with world.writing() as connection:
        for board in SCORE_SPREADS:
            connection.executemany(
                """
                INSERT INTO bests VALUES (?1, ?2, 1, ?3, ?6, ?4, ?7, ?5, '', 'Sigrun', 1)
                ON CONFLICT DO UPDATE SET value = ?4, at = ?5, tiebreak = ?7
                """,
                rows(board),
            )
