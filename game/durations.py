"""Formats a length of time for players."""

_UNITS = (("d", 86_400), ("h", 3_600), ("m", 60), ("s", 1))


def duration_text(real_seconds: int) -> str:
    """Return the largest unit, and the next unless it is seconds: `9 h 12 m`, `2 d`, `40 s`.

    Minutes on their own are `22 min`, since `22 m` would read as a depth.
    """
    for index, (unit, size) in enumerate(_UNITS[:-1]):
        if real_seconds >= size:
            count, rest = divmod(real_seconds, size)
            smaller, smaller_size = _UNITS[index + 1]
            if smaller_size > 1 and rest >= smaller_size:
                return f"{count} {unit} {rest // smaller_size} {smaller}"
            return f"{count} {'min' if unit == 'm' else unit}"
    return f"{max(0, real_seconds)} s"
