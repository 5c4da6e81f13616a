"""Pages and ranks on boards whose ties span hundreds of pages."""

import random
import sqlite3
from contextlib import closing

import pytest

from db import boards, file, forgotten, runs
from db.boards import EVERYWHERE, PAGE_SIZE, Best, Board, Ranking
from db.database import open_database
from db.runs import RunRow

WORLD = Ranking(EVERYWHERE, 1, Board.DEPTH)
GREAT_TIES = (255, 256)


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
        return boards.raise_best(user_id, at, Best(1, Board.DEPTH, "", depth, day, "", "Sigrun", 1))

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
        await forgotten.erase(db, in_stretches, now=0)
        del crowd.keys[in_stretches]
        await agree(db, crowd)
    assert in_stretches.to_bytes(8) not in path.read_bytes()


async def test_a_page_costs_at_most_about_two_scans_of_its_ranking(db, path, monkeypatch):
    players, crowd, hundreds_of_steps = 20_000, Crowd(0), []

    async def search(sql, parameters):
        return connection.execute(sql, parameters).fetchall()

    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        with connection:
            for user_id in range(1, players):
                connection.execute(*crowd.score(user_id))
        monkeypatch.setattr(db, "search", search)
        connection.set_progress_handler(lambda: hundreds_of_steps.append(1), 100)
        connection.execute("SELECT count(*) FROM bests INDEXED BY bests_by_rank WHERE scope = 0")
        one_scan = len(hundreds_of_steps)
        for number in range(0, players // PAGE_SIZE, 97):
            hundreds_of_steps.clear()
            await boards.page(db, WORLD, number, crowd.chance.randrange(1, players))
            assert len(hundreds_of_steps) < 2.5 * one_scan
