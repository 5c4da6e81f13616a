"""The run card: who dug, how it ended, the figures and the run's history."""

from dataclasses import dataclass, replace

from PIL import Image, ImageDraw

from bot.art.canvas import Canvas
from bot.art.figure import Look, figure
from bot.art.font import WHITE, chip, label, shortened, text
from bot.art.palette import BLACK, INKS, lighting, toned
from bot.art.siege import looming, maw
from bot.art.sky import DAWN, DOOM, WIDTH, backdrop, treeline
from bot.art.underground import Stratum
from game.grid import DEPTH, STRATUM_ROWS

HEIGHT = 208

_BANNER = 92
_MARGIN = 8
_PANEL, _RULE, _QUIET = INKS["slate1"], INKS["slate3"], INKS["slate7"]
_SOULS = INKS["grass7"]
_NAME_ROOM = 112
_CHART_TOP, _CHART_WIDTH = 130, WIDTH - 2 * _MARGIN
_RISE, _FALL = 24, 35


@dataclass(frozen=True, slots=True)
class Day:
    day: int
    depth: int
    souls: int


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    standing: str
    fate: str
    look: Look
    alive: bool
    eaten: bool
    figures: tuple[tuple[str, int], ...]
    history: tuple[Day, ...]  # From the first morning to today.
    strata: tuple[Stratum, ...]
    challenges: tuple[str, ...]
    harrow: str


def draw(card: Card) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    _draw_banner(canvas, card)
    canvas.fill(0, _BANNER, WIDTH, HEIGHT, _PANEL)
    canvas.fill(0, _BANNER, WIDTH, 1, INKS["gold5"])
    _draw_figures(canvas, card.figures)
    _draw_chart(canvas, card)
    _draw_footer(canvas, card)
    return canvas


def _draw_banner(canvas: Canvas, card: Card) -> None:
    sky = DAWN if card.alive else DOOM
    canvas.cover(backdrop(replace(sky, sun=None, cloud=""), _BANNER))
    if not card.eaten:
        canvas.stamp(looming(sky), 190, 6)
    canvas.stand(treeline(sky), WIDTH // 2, _BANNER)
    if card.eaten:
        canvas.stamp(maw(), 184, 2)
    canvas.fill(0, _BANNER - 5, WIDTH, 5, BLACK)
    canvas.stand(figure(card.look).enlarged(2), 36, _BANNER - 2)

    name = label(shortened(card.name, _NAME_ROOM))
    canvas.stamp(name.enlarged(2) if 2 * name.width <= _NAME_ROOM else name, 70, 12)
    canvas.stamp(chip(shortened(card.standing, _NAME_ROOM), INKS["gold8"]), 71, 39)
    canvas.stamp(chip(card.fate, INKS["grass8" if card.alive else "blood7"]), 71, 54)
    if card.challenges:
        listed = " · ".join(card.challenges)
        fits = text(listed).width <= _NAME_ROOM
        dared = listed if fits else f"{len(card.challenges)} challenges"
        canvas.stamp(chip(dared, INKS["violet8"]), 71, 69)


def _draw_figures(canvas: Canvas, figures: tuple[tuple[str, int], ...]) -> None:
    cell = WIDTH // len(figures)
    for number, (caption, value) in enumerate(figures):
        middle = number * cell + cell // 2
        canvas.stand(text(f"{value:,}").enlarged(2), middle, _BANNER + 24)
        canvas.stand(text(caption, _QUIET), middle, _BANNER + 33)
        if number:
            canvas.fill(number * cell, _BANNER + 7, 1, 24, _RULE)


def _draw_chart(canvas: Canvas, card: Card) -> None:
    """Day by day: souls rise above the ground line, and the mine sinks through the strata below."""
    days = card.history
    most_souls = max(1, *(day.souls for day in days))
    deepest = min(DEPTH, max(20, days[-1].depth * 6 // 5))
    souls = _curve(days, [-day.souls * (_RISE - 3) // most_souls for day in days])
    depths = _curve(days, [day.depth * _FALL // deepest for day in days])

    chart = Canvas(_CHART_WIDTH, _RISE + _FALL + 1, BLACK)
    for number, stratum in enumerate(card.strata):
        top = _RISE + number * STRATUM_ROWS * _FALL // deepest
        chart.fill(0, top, _CHART_WIDTH, _FALL + 1, toned(stratum.colour, 5))
    undug = Image.new("1", chart.image.size)
    ImageDraw.Draw(undug).polygon([*depths, undug.size, (0, undug.height)], 1)
    chart.relight(undug, 0, 0, lighting(-4))
    pen = ImageDraw.Draw(chart.image)
    pen.polygon([*souls, (_CHART_WIDTH - 1, _RISE), (0, _RISE)], INKS["grass2"])
    pen.line(souls, _SOULS)
    pen.line(depths, WHITE)
    chart.fill(0, _RISE, _CHART_WIDTH, 1, INKS["grass5"])
    chart.stamp(label("souls", _SOULS), 2, _RISE - 11)
    chart.stamp(label("depth"), 2, _RISE + _FALL - 11)
    canvas.fill(_MARGIN - 1, _CHART_TOP - 1, _CHART_WIDTH + 2, chart.image.height + 2, _RULE)
    canvas.cover(chart.image, _MARGIN, _CHART_TOP)


def _curve(days: tuple[Day, ...], drops: list[int]) -> list[tuple[int, int]]:
    """Points across the whole chart, each so far below the ground line."""
    xs = [day.day * (_CHART_WIDTH - 1) // days[-1].day for day in days]
    return [(x, _RISE + drop) for x, drop in zip(xs, drops, strict=True)]


def _draw_footer(canvas: Canvas, card: Card) -> None:
    mark = text("MAWBOUND", INKS["gold6"])
    canvas.stamp(mark, WIDTH - _MARGIN - mark.width, HEIGHT - 13)
    canvas.stamp(text(f"Harrow {card.harrow}", _QUIET), _MARGIN, HEIGHT - 13)
