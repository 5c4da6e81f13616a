import asyncio

from bot.jobs.schedule import TICK_RETRY_SECONDS, Worker
from db.errors import Problem


async def test_a_backup_that_keeps_failing_is_tried_hourly_and_a_new_failure_soon(monkeypatch):
    outcomes, waits = [False] * 6 + [True, False], []

    async def back_up():
        if not outcomes.pop(0):
            raise Problem("Cannot write the backup.", "Check the free space.")

    async def sleep(seconds):
        waits.append(seconds // 60)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    worker = Worker("daily tick", back_up, TICK_RETRY_SECONDS)
    while outcomes:
        worker.wake()
        await worker.task

    assert waits == [1, 5, 15, 60, 60, 60, 1]
