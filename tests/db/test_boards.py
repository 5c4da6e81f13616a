import random

from db import boards, players, runs, servers
from db.boards import EVERYWHERE, PAGE_SIZE, Best, Board, Ranking
from db.runs import RunRow, RunState

GUILD = 77
WORLD = Ranking(EVERYWHERE, 1, Board.DEPTH)
HOME = Ranking(GUILD, 1, Board.DEPTH)


def enrol(user_id, public_name=None):
    return [
        runs.store(RunRow(user_id, run_uuid="now")),
        players.store(user_id, b"", private=False, public_name=public_name),
    ]


def score(user_id, depth, day=0, at=0, run="now", pace=1):
    return boards.raise_best(user_id, at, Best(pace, Board.DEPTH, "", depth, day, run, "Sigrun", 1))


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
                statements += servers.member_seen(user_id, GUILD, "name", at)
                members.add(user_id)
            case "leave":
                statements += servers.member_left(user_id, GUILD)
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
    await db.write(*servers.member_seen(1, GUILD, "Shy", 0))

    assert [row.player_name for row in (await boards.page(db, WORLD, 0)).rows] == [None, "Bold"]
    assert [row.player_name for row in (await boards.page(db, HOME, 0)).rows] == ["Shy"]


async def test_only_a_best_of_the_present_run_is_marked_as_under_way(db):
    paused = runs.store(RunRow(3, run_uuid="now", state=RunState.PAUSED))
    fallen = runs.store(RunRow(4, run_uuid="now", state=RunState.FALLEN))
    await db.write(*enrol(1), *enrol(2), paused, fallen)
    await db.write(score(1, 9), score(2, 8, run="earlier"), score(3, 7), score(4, 6))

    rows = (await boards.page(db, WORLD, 0)).rows

    assert [row.under_way for row in rows] == ["living", None, "paused", None]


async def test_runs_at_another_pace_are_ranked_apart(db):
    await db.write(*enrol(1), *enrol(2), score(1, 5), score(2, 300, pace=1000))
    assert await ids(db, WORLD) == [1]


async def test_a_server_that_removes_the_bot_is_forgotten_and_its_players_are_not(db):
    await db.write(*enrol(1), score(1, 5), *servers.member_seen(1, GUILD, "name", 0))

    await db.write(*servers.forget(GUILD))

    assert (await ids(db, HOME), await ids(db, WORLD)) == ([], [1])
