"""A player in plain text, for the host's terminal."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from bot.turns.alarms import KINDS
from bot.turns.turn import Turn

NOTICES_LISTED = 5

Records = Mapping[str, Sequence[Mapping[str, object]]]


def when(unix: object) -> str:
    assert isinstance(unix, int)
    return f"{datetime.fromtimestamp(unix, UTC):%F %H:%M} UTC"


def player(user_id: int, turn: Turn[None] | None, records: Records) -> str:
    lines = [
        f"Player {user_id}",
        *([*run(turn), *_settings(turn, records)] if turn else ["Run: none"]),
        _listed("Servers", (f"{m['guild_id']} as {m['name']!r}" for m in records["memberships"])),
        _listed("Hidden in", (row["guild_id"] for row in records["hidden_in"])),
        _listed("Blocked in", (row["guild_id"] or "every server" for row in records["blocked_in"])),
        _listed("Damaged saves set aside", (when(row["at"]) for row in records["set_aside"])),
        *(
            f"Notice: {notice['kind']} of {when(notice['at'])}, {notice['delivery']}"
            for notice in records["notices"][-NOTICES_LISTED:]
        ),
    ]
    return "\n".join(lines)


def run(turn: Turn[None]) -> list[str]:
    """Names are quoted, so that none can pass for a line of the report or steer the terminal."""
    line, save = turn.game.run, turn.game.save
    calling, begun = line.calling or "no calling", when(line.start_timestamp)
    return [
        f"Digger: {line.villager_name!r}, {calling}, generation {line.generation}",
        f"Run: day {line.days_survived:,}, pace {save.clock.pace}, begun {begun}",
        f"State: {_state(turn)}",
    ]


def _state(turn: Turn[None]) -> str:
    line, save = turn.game.run, turn.game.save
    if line.is_dead:
        return f"ended {when(turn.unix(save.clock.seconds))} ({line.cause_of_death})"
    if save.clock.is_paused or line.tutorial_clock_frozen:
        return "alive, with the clock standing still"
    if save.forecast.death_at is None:
        return "alive, with no death in sight"
    return f"alive until {when(turn.unix(save.forecast.death_at))} ({save.forecast.cause})"


def _settings(turn: Turn[None], records: Records) -> list[str]:
    game, is_closed = turn.game, any(account["dms_closed"] for account in records["account"])
    wanted = _listed("DMs", (key for key, kind in KINDS.items() if kind.is_wanted(game)))
    return [
        f"Replies: {'private' if game.profile.settings.private_replies else 'public'}",
        f"{wanted} (but their DMs are closed to the bot)" if is_closed else wanted,
    ]


def _listed(label: str, items: Iterable[object]) -> str:
    return f"{label}: {', '.join(map(str, items)) or 'none'}"
