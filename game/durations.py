"""Formats a length of time for players."""


def duration_text(real_seconds: int) -> str:
    """Return the largest unit, and the next unless it is seconds: `9 h 12 m`, `2 d`, `40 s`.

    Minutes on their own are `22 min`, since `22 m` would read as a depth.
    """
    if real_seconds < 60:
        return f"{max(0, real_seconds)} s"
    days, rest = divmod(real_seconds, 86_400)
    hours, minutes = divmod(rest // 60, 60)
    if days:
        return f"{days} d {hours} h" if hours else f"{days} d"
    if hours:
        return f"{hours} h {minutes} m" if minutes else f"{hours} h"
    return f"{minutes} min"
