"""The run card: who dug, how it ended, the figures and the run's history."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.art import refuge
from bot.art.canvas import WIDTH, Canvas
from bot.art.figure import Look, figure
from bot.art.font import WHITE, chip, label, shortened, text, width_of
from bot.art.palette import BLACK, INKS, lighting, toned
from bot.art.siege import looming, maw
from bot.art.sky import DAWN, DOOM, backdrop, draw_treeline
from bot.art.underground import Stratum, bedrock
from game.grid import DEPTH, STRATUM_ROWS

HEIGHT = 208
FIGURES_HEIGHT, FOOTER_HEIGHT = 36, 14

_BANNER = 92
_MARGIN = 8
_PANEL, _RULE, _QUIET = INKS["slate1"], INKS["slate3"], INKS["slate7"]
_SOULS, _SAVED = INKS["grass7"], INKS["gold7"]
_NAME_ROOM = 112
_CHART_TOP, _CHART_WIDTH = 130, WIDTH - 2 * _MARGIN
_RISE, _FALL = 24, 35


@dataclass(frozen=True, slots=True)
class Day:
    day: int
    depth: int
    souls: int
    below: int = 0


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    standing: str
    line: str
    fate: str
    look: Look
    alive: bool
    eaten: bool
    went_in: bool  # And sealed the door behind them.
    below: int  # Souls in the refuge. With any, theirs is the last figure.
    figures: tuple[tuple[str, int], ...]
    history: tuple[Day, ...]  # From the first morning to today.
    strata: tuple[Stratum, ...]
    challenges: tuple[str, ...]
    harrow: str


def draw(card: Card) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    _draw_banner(canvas, card)
    draw_figures(canvas, card, _BANNER)
    _draw_chart(canvas, card)
    draw_footer(canvas, card)
    return canvas


def _draw_refuge(canvas: Canvas, card: Card) -> None:
    canvas.cover(bedrock(card.strata[card.history[-1].depth // STRATUM_ROWS]))
    canvas.stamp(refuge.vault(320, 88), -12, 0)
    refuge.hang_lamp(canvas, 204, 9, 12)
    canvas.stand(refuge.door(46), 230, _BANNER - 4)
    refuge.draw_row(canvas, min(card.below, 19), 136, _BANNER - 5)


def _draw_surface(canvas: Canvas, card: Card) -> None:
    sky = DAWN if card.alive else DOOM
    canvas.cover(backdrop(sky._replace(sun=None, cloud=""), _BANNER))
    if not card.eaten:
        canvas.stamp(looming(sky), 190, 6)
    draw_treeline(canvas, sky, _BANNER)
    if card.eaten:
        canvas.stamp(maw(), 184, 2)


def _draw_banner(canvas: Canvas, card: Card) -> None:
    (_draw_refuge if card.went_in else _draw_surface)(canvas, card)
    canvas.fill(0, _BANNER - 5, WIDTH, 5, BLACK)
    canvas.stand(figure(card.look).enlarged(2), 36, _BANNER - 2)

    name = label(shortened(card.name, _NAME_ROOM))
    canvas.stamp(name.enlarged(2) if 2 * name.width <= _NAME_ROOM else name, 70, 12)
    canvas.stamp(chip(shortened(card.standing, _NAME_ROOM), INKS["gold8"]), 71, 39)
    canvas.stamp(
        chip(card.fate, INKS["grass8" if card.alive or card.went_in else "blood7"]), 71, 54
    )
    if card.challenges:
        listed = " · ".join(card.challenges)
        fits = width_of(listed) <= _NAME_ROOM
        dared = listed if fits else f"{len(card.challenges)} challenges"
        canvas.stamp(chip(dared, INKS["violet8"]), 71, 69)


def draw_figures(canvas: Canvas, card: Card, top: int) -> None:
    """On a panel that fills the rest of the picture."""
    canvas.fill(0, top, WIDTH, canvas.image.height, _PANEL)
    canvas.fill(0, top, WIDTH, 1, INKS["gold5"])
    cell = WIDTH // len(card.figures)
    for number, (caption, value) in enumerate(card.figures):
        middle = number * cell + cell // 2
        is_saved = card.below and number == len(card.figures) - 1
        canvas.stand(
            text(f"{value:,}", _SAVED if is_saved else WHITE).enlarged(2), middle, top + 24
        )
        canvas.stand(text(caption, _SAVED if is_saved else _QUIET), middle, top + 33)
        if number:
            canvas.fill(number * cell, top + 7, 1, 24, _RULE)


def _draw_chart(canvas: Canvas, card: Card) -> None:
    """Day by day: souls rise above the ground line, and the mine sinks through the strata below."""
    days = card.history
    most_souls = max(1, *(day.souls + day.below for day in days))
    deepest = min(DEPTH, max(20, days[-1].depth * 6 // 5))
    souls = _curve(days, [-(day.souls + day.below) * (_RISE - 3) // most_souls for day in days])
    below = _curve(days, [-day.below * (_RISE - 3) // most_souls for day in days])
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
    if card.below:
        pen.polygon([*below, (_CHART_WIDTH - 1, _RISE), (0, _RISE)], INKS["gold5"], _SAVED)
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


def draw_footer(canvas: Canvas, card: Card) -> None:
    mark, y = text("MAWBOUND", INKS["gold6"]), canvas.image.height - FOOTER_HEIGHT + 1
    canvas.stamp(mark, WIDTH - _MARGIN - mark.width, y)
    canvas.stamp(text(f"Harrow {card.harrow}", _QUIET), _MARGIN, y)
