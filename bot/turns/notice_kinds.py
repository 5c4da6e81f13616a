"""The kinds of notice (a DM to a player), and when each comes due on their game's own clock."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from db.notices import Notice
from db.runs import RunRow
from game.core import Game
from game.idle import status
from game.systems.digger import hand_work
from game.units import GameSeconds


@dataclass(frozen=True, slots=True)
class NoticeRule:
    key: str  # Stored in the database and in players' settings.
    on_by_default: bool
    # Checked just before sending. With None, the notice is sent whatever has happened since.
    is_still_true: Callable[[Game], bool] | None
    # When to queue the notice. With None, some turn must call `OpenRun.queue_notice` itself.
    remind_at: Callable[[Game], GameSeconds | None] | None


def _queue_empty_at(game: Game) -> GameSeconds | None:
    return game.save.forecast.queue_empty_at if game.save.tasks.positions else None


def _shifts_full_at(game: Game) -> GameSeconds:
    return game.save.clock.seconds + hand_work.seconds_until(game, game.rules.shifts.max_saved)


class NoticeKind(Enum):
    """A new kind also needs wording and a DM. mypy and `test_notice_kinds.py` check for both."""

    WARNING = NoticeRule("warning", True, status.is_in_peril, remind_at=None)  # Death is near.
    DEATH = NoticeRule("death", True, is_still_true=None, remind_at=None)
    QUEUE_EMPTY = NoticeRule(
        "queue_empty", False, lambda game: not game.save.tasks.positions, _queue_empty_at
    )
    # Shifts, the turns of work by hand that build up over time, have reached their cap.
    SHIFTS_FULL = NoticeRule("shifts_full", False, hand_work.is_rested, _shifts_full_at)
    DIGEST = NoticeRule("digest", False, is_still_true=lambda _: True, remind_at=None)  # Daily.

    def __init__(self, rule: NoticeRule) -> None:
        self.rule, self.key, self.on_by_default = rule, rule.key, rule.on_by_default

    def is_wanted(self, game: Game) -> bool:
        return game.profile.settings.dms.get(self.key, self.on_by_default)


NOTICE_KINDS = {kind.key: kind for kind in NoticeKind}


def expects_dms(game: Game) -> bool:
    return game.is_ticking and any(kind.is_wanted(game) for kind in NOTICE_KINDS.values())


def upcoming_reminders(game: Game) -> dict[NoticeKind, GameSeconds]:
    return {
        kind: moment
        for kind in NOTICE_KINDS.values()
        if kind.rule.remind_at
        and kind.is_wanted(game)
        and (moment := kind.rule.remind_at(game) or 0) > game.save.clock.seconds
    }


def next_due_at(row: RunRow, game: Game) -> GameSeconds:
    """Return when a job must next visit the run, for a reminder, a warning or the death."""
    forecast = game.save.forecast
    moments = [*upcoming_reminders(game).values()]
    # With no death forecast, the job must forecast again while there is still time to warn.
    renew_at = forecast.horizon - status.warning_lead(game)
    moments.append(renew_at if forecast.death_at is None else forecast.death_at)
    if row.may_warn and (warn_at := status.warning_at(game)) is not None:
        moments.append(warn_at)
    return min(moments)


def is_still_true(notice: Notice, game: Game) -> bool:
    same_digger = (notice.run_uuid, notice.generation) == (game.run.run_uuid, game.run.generation)
    check = NOTICE_KINDS[notice.kind].rule.is_still_true
    return check is None or (same_digger and game.is_ticking and check(game))
