"""Boards that are big enough to be counted in bands and stretches."""

import random
import sqlite3
from contextlib import closing

import pytest

from db import boards, file, runs
from db.boards import EVERYWHERE, PAGE_SIZE, Best, Board, Ranking
from db.database import open_database
from db.runs import RunRow

WORLD = Ranking(EVERYWHERE, 1, Board.DEPTH)
STRETCH = 2048
GREAT_TIES = (255, 256)
"""On either side of a band's edge."""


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
    assert not await db.search("SELECT 1 FROM stretches WHERE players > ?", (STRETCH,))


async def openers(db):
    return [one for (one,) in await db.search("SELECT opener FROM stretches WHERE opener")]


@pytest.mark.parametrize("seed", range(2))
async def test_pages_and_ranks_agree_with_a_plain_sort_as_great_ties_grow_and_shrink(db, seed):
    crowd = Crowd(seed)
    await db.write(*crowd.arrive(range(1, 9000)), *crowd.improve(5000))
    assert len(await openers(db)) > len(GREAT_TIES)
    await agree(db, crowd)

    await db.write(*[crowd.score(one) for one in await openers(db) for _ in range(9)])
    await db.write(*crowd.leave(await openers(db)))
    await agree(db, crowd)

    await db.write(*crowd.leave(crowd.chance.sample([*crowd.keys], 7000)), *crowd.improve(500))
    await agree(db, crowd)


async def test_no_count_tells_of_a_player_who_has_gone(db):
    crowd = Crowd(0)
    await db.write(*crowd.arrive(range(1, 6000)))
    gone = await openers(db)

    await db.write(*crowd.leave(gone))
    assert gone
    assert not set(gone) & set(await openers(db))

    await db.write(*crowd.leave([*crowd.keys]))
    for table in "bands", "tallies", "stretches":
        assert not await db.search(f"SELECT 1 FROM {table}")


async def test_great_ties_from_before_the_stretches_are_counted_by_the_upgrade(path, monkeypatch):
    crowd, earlier = Crowd(0), [script for script in file.MIGRATIONS if script.name < "0015"]
    with monkeypatch.context() as patch:
        patch.setattr(file, "MIGRATIONS", earlier)
        async with open_database(path) as db:
            # The present statement for a best reads a table that this schema lacks.
            await db.write(*(runs.store(RunRow(user_id)) for user_id in range(1, 9000)))
            crowd.arrive(range(1, 9000))
            best = "INSERT INTO bests VALUES (?4, 0, 1, 'depth', '', -?1, ?2, ?3, '', 'Sigrun', 1)"
            await db.write(*((best, key) for key in crowd.keys.values()))

    async with open_database(path) as db:
        assert await openers(db)
        await db.write(*crowd.improve(500))
        await agree(db, crowd)


async def test_no_page_or_rank_walks_more_than_a_few_stretches(db, path, monkeypatch):
    players = 20 * STRETCH
    crowd, hundreds = Crowd(0), []

    async def counted(sql, parameters):
        return connection.execute(sql, parameters).fetchall()

    with closing(sqlite3.connect(path)) as connection:
        with connection:
            for user_id in range(1, players):
                connection.execute(*crowd.score(user_id))
        monkeypatch.setattr(db, "search", counted)
        connection.set_progress_handler(lambda: hundreds.append(1), 100)
        for number in range(0, players // PAGE_SIZE, 97):
            hundreds.clear()
            await boards.page(db, WORLD, number, crowd.chance.randrange(1, players))
            # Two ranks and a page each walk one stretch, at about ten of SQLite's steps a row.
            assert 100 * len(hundreds) < 4 * 10 * STRETCH
