import asyncio
from types import SimpleNamespace

import pytest

from bot.jobs.batches import in_batches, run_each
from db.writer import NotSaved


async def test_one_failure_stops_no_other_work():
    finished, error = [], ValueError("damaged")

    async def work(key):
        if key == 2:
            raise error
        await asyncio.sleep(0)
        finished.append(key)

    assert await run_each(work, [1, 2, 3]) == {2: error}
    assert finished == [1, 3]


async def test_a_full_disk_stops_the_job():
    async def work(_):
        raise NotSaved

    with pytest.raises(NotSaved):
        await run_each(work, [1])


@pytest.mark.parametrize(("paced", "expected_sleeps"), [(True, [0.25] * 3), (False, [])])
async def test_a_paced_job_waits_for_a_backup_after_each_batch(monkeypatch, paced, expected_sleeps):
    db, sleeps = SimpleNamespace(is_backlogged=lambda: True), []

    async def sleep(seconds):
        sleeps.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)

    batches = [batch async for batch in in_batches(db, [1, 2, 3, 4, 5], 2, paced=paced)]

    assert (batches, sleeps) == ([[1, 2], [3, 4], [5]], expected_sleeps)
