"""Which notices a run is owed, and when. Every moment here is on the run's own clock."""

from db.notices import Notice, NoticeKind
from db.runs import RunRow
from game.core import Game
from game.idle import peril
from game.systems.digger import hands


def is_ticking(game: Game) -> bool:
    """Whether days are passing. A run that stands still is owed no notice and costs no work."""
    return not (game.save.clock.is_paused or game.run.tutorial_clock_frozen)


def is_wanted(kind: NoticeKind, game: Game) -> bool:
    return bool(getattr(game.profile.settings, f"{kind}_dm"))


def expects_dms(game: Game) -> bool:
    return is_ticking(game) and any(is_wanted(kind, game) for kind in NoticeKind)


def reminders(game: Game) -> dict[NoticeKind, int]:
    """The optional notices that the player asked for, and that are still to come."""
    settings, now = game.profile.settings, game.save.clock.seconds
    coming = {}
    if settings.queue_empty_dm and game.save.tasks.positions:
        coming[NoticeKind.QUEUE_EMPTY] = game.save.forecast.queue_empty_at or 0
    if settings.shifts_full_dm:
        coming[NoticeKind.SHIFTS_FULL] = now + _seconds_to_full_shifts(game)
    return {kind: moment for kind, moment in coming.items() if moment > now}


def next_alarm(row: RunRow, game: Game) -> int:
    """With no death in sight, the forecast is renewed while there is still time to warn."""
    forecast = game.save.forecast
    last = forecast.horizon - peril.lead(game) if forecast.death_at is None else forecast.death_at
    warning = peril.begins_at(game) if row.may_warn else None
    return min(last, last if warning is None else warning, *reminders(game).values())


def is_still_true(notice: Notice, game: Game) -> bool:
    same_digger = (notice.run_uuid, notice.generation) == (game.run.run_uuid, game.run.generation)
    match notice.kind:
        case NoticeKind.DEATH:
            return True
        case _ if not (same_digger and is_ticking(game)):
            return False
        case NoticeKind.WARNING:
            return peril.is_in_peril(game)
        case NoticeKind.QUEUE_EMPTY:
            return not game.save.tasks.positions
        case NoticeKind.SHIFTS_FULL:
            return _seconds_to_full_shifts(game) <= 0
    return True


def _seconds_to_full_shifts(game: Game) -> int:
    return hands.seconds_until(game, game.rules.shifts.most)
