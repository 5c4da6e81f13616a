"""`mawbound balance`: play the scripted players on every core, and check the balance targets.

A scripted player is a simulated play style. It plays one game (a `LineStats`) for each seed.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from PIL import Image, ImageDraw, ImageFont
from rich import box
from rich.console import Console
from rich.table import Table

from balance import roster
from balance.line_stats import LineStats, play_out
from balance.results import Results
from balance.rows import Row
from balance.targets import TOPICS
from db.errors import Problem
from game.units import ceil_div


def run(seeds: range, chart: Path | None, only: list[str]) -> bool:
    """Print the targets of the topics in `only` (all, if empty). Return whether all were met."""
    if chart and (chart.suffix.lower() != ".png" or not chart.parent.is_dir()):
        raise Problem(f"Cannot draw the chart to {chart}.", "Name a .png in a folder that exists.")
    if unknown := [topic for topic in only if topic not in TOPICS]:
        raise Problem(f"There is no topic {unknown[0]!r}.", f"Name one of: {', '.join(TOPICS)}.")

    pool, rows, progress = ProcessPoolExecutor(), list[Row](), Console(stderr=True)
    try:
        results = Results(seeds, pool)
        if not only:  # Queue every game at once, to keep all the cores busy.
            results.submit(play_out, results.roster.values())
        for topic in dict.fromkeys(only or TOPICS):
            progress.print(f"Playing: {topic}")
            rows += TOPICS[topic](results)
        if chart:
            draw_chart(results.__getitem__).save(chart, optimize=True)
    finally:
        pool.shutdown(cancel_futures=True)
    _print_report(rows, seeds)
    return all(row.met for row in rows)


def _print_report(rows: list[Row], seeds: range) -> None:
    table = Table("Player", "Target", "Result", "", box=box.MARKDOWN)
    for row in rows:
        table.add_row(row.player, row.target, row.result, "ok" if row.met else "[red]MISS")
    console = Console(highlight=False)
    console.print(table)
    met = sum(row.met for row in rows)
    console.print(f"{met} of {len(rows)} targets met on seeds {seeds[0]} to {seeds[-1]}.")


_CHARTED = {  # The label and colour of each charted player.
    roster.DEVOTED: ("Devoted", "#1f6fb5"),
    roster.CASUAL: ("Casual", "#d9641e"),
    roster.FOR_SOULS: ("Plays for souls", "#2e8b57"),
    roster.ABSENT: ("Never returns", "#555555"),
}
_CHART_SIZE = (1600, 1040)
_LEFT, _RIGHT, _HEIGHT = 110, 1550, 370  # The edges and height of each of the two plots, in pixels.
_DAY_STEP, _VALUE_STEP = 20, 100  # The distance between the labels on each axis.
_INK, _GRID = "#222222", "#e2e2e2"


def draw_chart(games_of: Callable[[str], Sequence[LineStats]]) -> Image.Image:
    """Plot depth and villagers by game day. Each curve is the median of one player's games."""
    image = Image.new("RGB", _CHART_SIZE, "white")
    pen = ImageDraw.Draw(image)
    pen.font = ImageFont.load_default(26)
    for column, title in enumerate(("Depth, m", "Souls")):
        curves = {name: _curve(games_of(name), column) for name in _CHARTED}
        _plot(pen, curves, title, top=130 + column * (_HEIGHT + 100))
    x = _LEFT
    for name, (label, colour) in _CHARTED.items():
        text = f"{label}: {len(curves[name])} d"
        pen.text((x, 24), text, fill=colour, stroke_width=0.4)
        x += int(pen.textlength(text)) + 56
    pen.text((_RIGHT, _CHART_SIZE[1] - 6), "Days", fill=_INK, anchor="rd")
    return image.quantize(64)


def _curve(games: Sequence[LineStats], column: int) -> list[float]:
    """Return each day's median depth (column 0) or villagers (1), for a median game's length."""
    days = int(median(len(game.history) for game in games))
    return [
        median(game.history[min(day, len(game.history) - 1)][column] for game in games)
        for day in range(days)
    ]


def _plot(pen: ImageDraw.ImageDraw, curves: dict[str, list[float]], title: str, top: int) -> None:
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
        _, colour = _CHARTED[name]
        points = [pixel(day + 1, value) for day, value in enumerate(curve)]
        pen.line(points, fill=colour, width=5, joint="curve")
        pen.circle(points[-1], 9, fill=colour)
