import asyncio

from bot.jobs.schedule import TICK_RESTS_SECONDS, Worker
from db.problem import Problem


async def test_a_backup_that_keeps_failing_is_tried_hourly_and_a_new_failure_soon(monkeypatch):
    outcomes, rests = [False] * 6 + [True, False], []

    async def back_up():
        if not outcomes.pop(0):
            raise Problem("Cannot write the backup.", "Check the free space.")

    async def sleep(seconds):
        rests.append(seconds // 60)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    worker = Worker("daily tick", back_up, TICK_RESTS_SECONDS)
    while outcomes:
        worker.wake()
        await worker.task

    assert rests == [1, 5, 15, 60, 60, 60, 1]
