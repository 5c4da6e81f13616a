"""The kinds of notice, and when a run is owed one. Every moment is on the run's own clock."""

from collections.abc import Callable
from enum import Enum

from db.notices import Notice
from db.runs import RunRow
from game.core import Game
from game.idle import peril
from game.systems.digger import hands
from game.units import GameSeconds


def _queue_empty_at(game: Game) -> GameSeconds | None:
    return game.save.forecast.queue_empty_at if game.save.tasks.positions else None


def _shifts_full_at(game: Game) -> GameSeconds:
    return game.save.clock.seconds + hands.seconds_until(game, game.rules.shifts.most)


class NoticeKind(Enum):
    """A new kind is a line here, and its wording in `bot/screens/kit/notice_words.py`."""

    WARNING = "warning", True, peril.is_in_peril
    DEATH = "death", True, None
    QUEUE_EMPTY = "queue_empty", False, lambda game: not game.save.tasks.positions, _queue_empty_at
    SHIFTS_FULL = "shifts_full", False, hands.is_rested, _shifts_full_at
    DIGEST = "digest", False, lambda _: True

    def __init__(
        self,
        key: str,
        by_default: bool,
        holds: Callable[[Game], bool] | None,
        reminds_at: Callable[[Game], GameSeconds | None] | None = None,
    ) -> None:
        """It is sent only while it `holds`, for the same digger. With None, it always is."""
        self.key, self.by_default, self.holds, self.reminds_at = key, by_default, holds, reminds_at

    def is_wanted(self, game: Game) -> bool:
        return game.profile.settings.dms.get(self.key, self.by_default)


KINDS = {kind.key: kind for kind in NoticeKind}


def expects_dms(game: Game) -> bool:
    return game.is_ticking and any(kind.is_wanted(game) for kind in KINDS.values())


def reminders(game: Game) -> dict[NoticeKind, GameSeconds]:
    """The optional notices that the player asked for, and that are still to come."""
    return {
        kind: moment
        for kind in KINDS.values()
        if kind.reminds_at
        and kind.is_wanted(game)
        and (moment := kind.reminds_at(game) or 0) > game.save.clock.seconds
    }


def next_alarm(row: RunRow, game: Game) -> GameSeconds:
    """With no death in sight, the forecast is renewed while there is still time to warn."""
    forecast = game.save.forecast
    last = forecast.horizon - peril.lead(game) if forecast.death_at is None else forecast.death_at
    warning = peril.begins_at(game) if row.may_warn else None
    return min(last, last if warning is None else warning, *reminders(game).values())


def is_still_true(notice: Notice, game: Game) -> bool:
    same_digger = (notice.run_uuid, notice.generation) == (game.run.run_uuid, game.run.generation)
    holds = KINDS[notice.kind].holds
    return holds is None or (same_digger and game.is_ticking and holds(game))
