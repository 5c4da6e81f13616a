"""Draws the chart of `mawbound balance`: depth and villagers by game day, for five players."""

from collections.abc import Callable, Sequence
from statistics import median

from PIL import Image, ImageDraw, ImageFont

from game.balance import roster
from game.balance.line_stats import LineStats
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


def draw(games_of: Callable[[str], Sequence[LineStats]]) -> Image.Image:
    """Each curve is the median over a player's games, and is as long as their median game."""
    image = Image.new("RGB", _SIZE, "white")
    pen = ImageDraw.Draw(image)
    pen.font = ImageFont.load_default(26)
    for column, title in enumerate(("Depth, m", "Souls")):
        curves = {name: _curve(games_of(name), column) for name in _PLAYERS}
        _draw_plot(pen, curves, title, top=130 + column * (_HEIGHT + 100))
    x = _LEFT
    for name, (label, colour) in _PLAYERS.items():
        text = f"{label}: {len(curves[name])} d"
        pen.text((x, 24), text, fill=colour, stroke_width=0.4)
        x += int(pen.textlength(text)) + 56
    pen.text((_RIGHT, _SIZE[1] - 6), "Days", fill=_INK, anchor="rd")
    return image.quantize(64)


def _curve(games: Sequence[LineStats], column: int) -> list[float]:
    days = int(median(len(game.history) for game in games))
    return [
        median(game.history[min(day, len(game.history) - 1)][column] for game in games)
        for day in range(days)
    ]


def _draw_plot(
    pen: ImageDraw.ImageDraw, curves: dict[str, list[float]], title: str, top: int
) -> None:
    days = ceil_div(max(map(len, curves.values())) + 1, _DAY_STEP) * _DAY_STEP
    max_value = ceil_div(int(max(map(max, curves.values()))) + 1, _VALUE_STEP) * _VALUE_STEP

    def pixel(day: float, value: float) -> tuple[float, float]:
        return _LEFT + (_RIGHT - _LEFT) * day / days, top + _HEIGHT * (1 - value / max_value)

    pen.text((_LEFT, top - 14), title, fill=_INK, anchor="ld")
    for value in range(0, max_value + 1, _VALUE_STEP):
        pen.line([pixel(0, value), pixel(days, value)], fill=_GRID, width=2)
        pen.text((_LEFT - 14, pixel(0, value)[1]), str(value), fill=_INK, anchor="rm")
    for day in range(0, days, _DAY_STEP):
        pen.text((pixel(day, 0)[0], top + _HEIGHT + 10), str(day), fill=_INK, anchor="mt")
    for name, curve in reversed(curves.items()):
        points, colour = (
            [pixel(day + 1, value) for day, value in enumerate(curve)],
            _PLAYERS[name][1],
        )
        pen.line(points, fill=colour, width=5, joint="curve")
        pen.circle(points[-1], 9, fill=colour)
