import random
import sqlite3
from contextlib import closing

import pytest

from db import boards, erasures, file, players, runs, servers
from db.boards import EVERYWHERE, PAGE_SIZE, Best, Board, Ranking
from db.database import open_database
from db.runs import RunRow, RunState

GUILD = 77
WORLD = Ranking(EVERYWHERE, 1, Board.DEPTH)
GREAT_TIES = (255, 256)  # Nine in ten players of a `Crowd` have one of these depths.
HOME = Ranking(GUILD, 1, Board.DEPTH)


def enrol(user_id, public_name=None):
    return [
        runs.store(RunRow(user_id, run_uuid="now")),
        players.store(user_id, b"", private=False, public_name=public_name),
    ]


def score(user_id, depth, day=0, at=0, run="now", pace=1):
    return boards.record_best(
        user_id, at, Best(pace, Board.DEPTH, "", depth, day, run, "Sigrun", 1)
    )


async def ids(db, ranking):
    return [row.user_id for row in (await boards.page(db, ranking, 0)).rows]


async def test_every_page_and_every_own_rank_agree_with_a_plain_sort(db):
    chance, best, members, hidden = random.Random(1), {}, set(), set()
    everyone = range(1, 61)
    statements = [statement for user_id in everyone for statement in enrol(user_id)]
    for at in range(600):
        user_id = chance.choice(everyone)
        match chance.choice(["score", "score", "join", "join", "leave", "hide", "forget"]):
            case "score":
                depth, day = chance.randint(1, 6), chance.randint(0, 2)
                statements.append(score(user_id, depth, day, at))
                best[user_id] = min(best.get(user_id, (0,)), (-depth, day, at))
            case "join":
                statements += servers.record_member(user_id, GUILD, "name", at)
                members.add(user_id)
            case "leave":
                statements += servers.remove_member(user_id, GUILD)
                members.discard(user_id)
            case "hide":
                hidden ^= {user_id}
                statements += servers.set_hidden(user_id, GUILD, hidden=user_id in hidden)
            case "forget" if at % 3 == 0:
                statements += [*players.delete(user_id), *enrol(user_id)]
                best.pop(user_id, None)
                members.discard(user_id)
    await db.write(*statements)

    for ranking, on_it in (WORLD, set(best)), (HOME, set(best) & members - hidden):
        expected = sorted(on_it, key=best.get)
        assert len(expected) > PAGE_SIZE
        first = await boards.page(db, ranking, 0)
        pages = [await boards.page(db, ranking, number) for number in range(first.pages)]
        shown = [(row.rank, row.user_id) for page in pages for row in page.rows]
        ranks = {one: 1 + sum(best[o][:2] < best[one][:2] for o in on_it) for one in expected}
        ranks = {one: max(rank, PAGE_SIZE + 1) for one, rank in ranks.items()}
        ranks |= {one: place for place, one in enumerate(expected[:PAGE_SIZE], 1)}
        assert shown == [(rank, user_id) for user_id, rank in ranks.items()]
        for user_id in everyone:
            own = (await boards.page(db, ranking, 0, user_id)).own
            assert (own and own.rank) == ranks.get(user_id)


async def test_a_page_out_of_range_shows_the_nearest(db):
    await db.write(*enrol(1), score(1, 5))
    for number in -1, 2**53:
        page = await boards.page(db, WORLD, number)
        assert (page.page, len(page.rows)) == (0, 1)


async def test_the_global_board_names_only_those_who_chose_it(db):
    await db.write(*enrol(1), *enrol(2, "Bold"), score(1, 9), score(2, 5))
    await db.write(*servers.record_member(1, GUILD, "Shy", 0))

    assert [row.player_name for row in (await boards.page(db, WORLD, 0)).rows] == [None, "Bold"]
    assert [row.player_name for row in (await boards.page(db, HOME, 0)).rows] == ["Shy"]


async def test_only_a_best_of_the_present_run_is_marked_as_under_way(db):
    paused = runs.store(RunRow(3, run_uuid="now", state=RunState.PAUSED))
    fallen = runs.store(RunRow(4, run_uuid="now", state=RunState.FALLEN))
    await db.write(*enrol(1), *enrol(2), paused, fallen)
    await db.write(score(1, 9), score(2, 8, run="earlier"), score(3, 7), score(4, 6))

    rows = (await boards.page(db, WORLD, 0)).rows

    assert [row.run_state for row in rows] == ["living", None, "paused", None]


async def test_runs_at_another_pace_are_ranked_apart(db):
    await db.write(*enrol(1), *enrol(2), score(1, 5), score(2, 300, pace=1000))
    assert await ids(db, WORLD) == [1]


async def test_a_server_that_removes_the_bot_is_forgotten_and_its_players_are_not(db):
    await db.write(*enrol(1), score(1, 5), *servers.record_member(1, GUILD, "name", 0))

    await db.write(*servers.forget(GUILD))

    assert (await ids(db, HOME), await ids(db, WORLD)) == ([], [1])


class Crowd:
    """Statements for the database, and the keys that a plain sort should give the same order."""

    def __init__(self, seed):
        self.chance, self.keys = random.Random(seed), {}

    def score(self, user_id):
        draw = self.chance.randrange
        depth = self.chance.choice(GREAT_TIES) if draw(10) else draw(1, 900)
        day, at = draw(-2, 30) if draw(2) else 0, draw(50)
        if (-depth, day) < self.keys.get(user_id, (0,))[:2]:
            self.keys[user_id] = -depth, day, at, user_id
        return boards.record_best(
            user_id, at, Best(1, Board.DEPTH, "", depth, day, "", "Sigrun", 1)
        )

    def arrive(self, user_ids):
        return [each for one in user_ids for each in (runs.store(RunRow(one)), self.score(one))]

    def improve(self, count):
        return [self.score(user_id) for user_id in self.chance.sample([*self.keys], count)]

    def leave(self, user_ids):
        self.keys = {one: self.keys[one] for one in self.keys.keys() - set(user_ids)}
        return [("DELETE FROM runs WHERE user_id = ?", (one,)) for one in user_ids]

    def ranked(self):
        """Each rank and id, in order."""
        first_place = {}
        for place, key in enumerate(sorted(self.keys.values()), 1):
            shared = max(first_place.setdefault(key[:2], place), PAGE_SIZE + 1)
            yield place if place <= PAGE_SIZE else shared, key[3]


async def agree(db, crowd):
    expected = [*crowd.ranked()]
    for number, start in enumerate(range(0, len(expected), PAGE_SIZE)):
        own = crowd.chance.choice(expected)
        page = await boards.page(db, WORLD, number, own[1])
        assert [(row.rank, row.user_id) for row in page.rows] == expected[start : start + PAGE_SIZE]
        assert (page.players, (page.own.rank, page.own.user_id)) == (len(expected), own)


@pytest.mark.parametrize("seed", range(2))
async def test_pages_and_ranks_agree_with_a_plain_sort_as_great_ties_grow_and_shrink(db, seed):
    crowd = Crowd(seed)
    await db.write(*crowd.arrive(range(1, 9000)), *crowd.improve(5000))
    await agree(db, crowd)

    await db.write(*crowd.leave(crowd.chance.sample([*crowd.keys], 7000)), *crowd.improve(500))
    await agree(db, crowd)


async def test_dropping_the_count_tables_keeps_the_ranks_and_no_erased_id(path, monkeypatch):
    """The table `stretches` of schemas 15 to 19 held the ids of some players in great ties."""
    crowd, first_id = Crowd(0), 0x1122334455660000
    with monkeypatch.context() as patch:
        patch.setattr(file, "MIGRATIONS", file.MIGRATIONS[:19])
        async with open_database(path) as db:
            await db.write(*crowd.arrive(range(first_id, first_id + 6000)))
            in_stretches = await db.search_value("SELECT opener FROM stretches WHERE opener")

    async with open_database(path) as db:
        await erasures.erase(db, in_stretches, now=0)
        del crowd.keys[in_stretches]
        await agree(db, crowd)
    assert in_stretches.to_bytes(8) not in path.read_bytes()


async def test_a_page_costs_at_most_about_two_scans_of_its_ranking(db, path, monkeypatch):
    size, crowd, hundreds_of_steps = 20_000, Crowd(0), []

    async def search(sql, parameters):
        return connection.execute(sql, parameters).fetchall()

    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        with connection:
            for user_id in range(1, size):
                connection.execute(*crowd.score(user_id))
        monkeypatch.setattr(db, "search", search)
        connection.set_progress_handler(lambda: hundreds_of_steps.append(1), 100)
        connection.execute("SELECT count(*) FROM bests INDEXED BY bests_by_rank WHERE scope = 0")
        one_scan = len(hundreds_of_steps)
        for number in range(0, size // PAGE_SIZE, 97):
            hundreds_of_steps.clear()
            await boards.page(db, WORLD, number, crowd.chance.randrange(1, size))
            assert len(hundreds_of_steps) < 2.5 * one_scan
