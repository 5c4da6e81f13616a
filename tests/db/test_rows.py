"""Each statement touches the rows that it is meant for, and no others."""

from datetime import UTC, datetime

import pytest

from db import chronicles, notices, players, posts, runs, servers, uptime
from db.chronicles import Deed
from db.notices import KEPT_PER_PLAYER, Delivery, Notice
from db.runs import RunRow
from db.uptime import Outage

ALICE, BOB = 1, 2


@pytest.fixture(autouse=True)
async def two_players(db):
    await db.write(runs.store(RunRow(ALICE, due_at=5)), runs.store(RunRow(BOB)))


def notice(user_id, at, delivery, snapshot=None):
    made = Notice(user_id, "death", at, "run", 1, "Wren", 0, None, delivery)
    return notices.add(made, snapshot)


async def test_trimming_keeps_the_latest_notices_and_any_that_has_yet_to_go_out(db):
    await db.write(*notice(ALICE, 0, Delivery.PENDING), *notice(BOB, 0, Delivery.SENT))
    later = range(1, KEPT_PER_PLAYER + 6)
    await db.write(*(step for at in later for step in notice(ALICE, at, Delivery.SENT)))

    kept = [found.at for found in await notices.of_player(db, ALICE)]
    assert kept == [*reversed(later[5:]), 0]
    assert len(await notices.of_player(db, BOB)) == 1


async def test_a_settled_notice_leaves_the_outbox_and_drops_its_copy_of_the_run(db):
    await db.write(*notice(ALICE, 0, Delivery.PENDING, b"as they fell"))
    [waiting] = await notices.to_send(db, now=0, limit=9)
    assert await notices.snapshot(db, waiting) == b"as they fell"

    await db.write(notices.set_delivery(waiting, Delivery.SENT))

    assert await notices.to_send(db, now=99, limit=9) == []
    assert await notices.snapshot(db, waiting) is None


async def test_an_owed_warning_never_wakes_a_run_whose_clock_stands_still(db):
    await db.write(runs.request_warning(ALICE), runs.request_warning(BOB))
    assert await runs.due(db, 2, 9, except_user_ids=()) == [ALICE]


async def test_showing_one_piece_of_news_leaves_the_rest_unread(db):
    await db.write(*(players.add_unread(ALICE, key, "{}") for key in ("shown", "later")))
    await db.write(players.drop_unread(ALICE, "shown"))

    assert list((await runs.read(db, ALICE)).unread) == ["later"]


async def test_old_deeds_go_and_an_outage_stays_until_its_end_is_old(db):
    fall = Deed(ALICE, "fell", "Wren", 1, 0, "maw_breach")
    await db.write(chronicles.add_deed(fall, 9), chronicles.add_deed(fall, 10))
    await db.write(*map(uptime.add_outage, [Outage(1, 2), Outage(3, 20)]))

    await db.write(chronicles.prune_deeds(before=10), *uptime.prune(before=10))

    assert await db.search_column("SELECT at FROM deeds") == [10]
    assert await uptime.outages(db) == [Outage(3, 20)]


async def test_leaving_one_server_is_not_leaving_another(db):
    await db.write(
        *servers.record_member(ALICE, 7, "Al", 0), *servers.record_member(ALICE, 8, "Al", 0)
    )
    await db.write(*servers.remove_member(ALICE, 7))

    assert await db.search_column("SELECT guild_id FROM members") == [8]


async def test_choosing_a_channel_again_brings_the_chronicle_back(db):
    await db.write(servers.set_channel(7, 70, news_since=1), posts.request(7, "hold", 1, 0))
    await db.write(posts.mark_channel_lost((await posts.due(db, 0, limit=1))[0]))
    tick = datetime(2026, 1, 1, tzinfo=UTC)
    await db.write(*chronicles.queue_for_tick(tick, clock_lead_ms=0))
    assert await posts.next_due_at(db) is None

    await db.write(servers.set_channel(7, 71, news_since=5))

    await db.write(*chronicles.queue_for_tick(tick, clock_lead_ms=0))
    [owed] = await posts.due(db, 2**62, limit=9)
    assert (owed.channel_id, (await servers.read(db, 7)).chronicled_at) == (71, 1)
