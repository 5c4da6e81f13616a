"""One picture of the balance results: days, depth and souls, by player."""

from collections.abc import Callable, Sequence
from statistics import median

from PIL import Image, ImageDraw, ImageFont

from game.balance import roster
from game.balance.outcome import LineStats
from game.units import ceil_div

_PLAYERS = {
    roster.DEVOTED: ("Devoted", "#1f6fb5"),
    roster.CASUAL: ("Casual", "#d9641e"),
    roster.TINY: ("Tiny village", "#2e8b57"),
    roster.SHALLOW: ("Never digs deep", "#8a4fb0"),
    roster.ABSENT: ("Never returns", "#555555"),
}
_SIZE = (1600, 1040)
_LEFT, _RIGHT, _HEIGHT = 110, 1550, 370
_DAY_STEP, _VALUE_STEP = 20, 100
_INK, _GRID = "#222222", "#e2e2e2"


def draw(lines_of: Callable[[str], Sequence[LineStats]]) -> Image.Image:
    """Each line is the median over the seeds, and ends on the median day that the line did."""
    image = Image.new("RGB", _SIZE, "white")
    pen = ImageDraw.Draw(image)
    pen.font = ImageFont.load_default(26)
    for column, title in enumerate(("Depth, m", "Souls")):
        curves = {name: _curve(lines_of(name), column) for name in _PLAYERS}
        _panel(pen, curves, title, top=130 + column * (_HEIGHT + 100))
    x = _LEFT
    for name, (label, colour) in _PLAYERS.items():
        text = f"{label}: {len(curves[name])} d"
        pen.text((x, 24), text, fill=colour, stroke_width=0.4)
        x += int(pen.textlength(text)) + 56
    pen.text((_RIGHT, _SIZE[1] - 6), "Days", fill=_INK, anchor="rd")
    return image.quantize(64)


def _curve(lines: Sequence[LineStats], column: int) -> list[float]:
    days = int(median(len(line.history) for line in lines))
    return [
        median(line.history[min(day, len(line.history) - 1)][column] for line in lines)
        for day in range(days)
    ]


def _panel(pen: ImageDraw.ImageDraw, curves: dict[str, list[float]], title: str, top: int) -> None:
    days = ceil_div(max(map(len, curves.values())) + 1, _DAY_STEP) * _DAY_STEP
    most = ceil_div(int(max(map(max, curves.values()))) + 1, _VALUE_STEP) * _VALUE_STEP

    def at(day: float, value: float) -> tuple[float, float]:
        return _LEFT + (_RIGHT - _LEFT) * day / days, top + _HEIGHT * (1 - value / most)

    pen.text((_LEFT, top - 14), title, fill=_INK, anchor="ld")
    for value in range(0, most + 1, _VALUE_STEP):
        pen.line([at(0, value), at(days, value)], fill=_GRID, width=2)
        pen.text((_LEFT - 14, at(0, value)[1]), str(value), fill=_INK, anchor="rm")
    for day in range(0, days, _DAY_STEP):
        pen.text((at(day, 0)[0], top + _HEIGHT + 10), str(day), fill=_INK, anchor="mt")
    for name, curve in reversed(curves.items()):
        points, colour = [at(day + 1, value) for day, value in enumerate(curve)], _PLAYERS[name][1]
        pen.line(points, fill=colour, width=5, joint="curve")
        pen.circle(points[-1], 9, fill=colour)
