"""Draws the run card, a picture that sums up a run.

From the top: a banner with the digger (the player's character), statistics, a daily chart and a
footer. Souls are villagers, whom the refuge (a shelter) can save from the Maw (the monster).
"""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.art import refuge
from bot.art.canvas import WIDTH, Canvas
from bot.art.font import WHITE, badge, label, shortened, text, width_of
from bot.art.landscape import DAWN, DOOM, draw_landscape, maw_sprite
from bot.art.mine_window import StratumStyle, bedrock
from bot.art.palette import BLACK, INKS, at_step, lighting
from bot.art.sprites import Appearance, digger_sprite
from game.grid import DEPTH, STRATUM_ROWS

HEIGHT = 208
STATS_HEIGHT, FOOTER_HEIGHT = 36, 14

_BANNER_HEIGHT = 92
_MARGIN = 8
_BACKGROUND_INK, _LINE_INK, _DIM_INK = INKS["slate1"], INKS["slate3"], INKS["slate7"]
_SOULS_INK, _SAVED_INK = INKS["grass7"], INKS["gold7"]
_MAX_TEXT_WIDTH = 112
_CHART_TOP, _CHART_WIDTH = 130, WIDTH - 2 * _MARGIN
_SKY_HEIGHT, _SOIL_HEIGHT = 24, 35  # The chart's pixels above and below its ground line.


@dataclass(frozen=True, slots=True)
class ChartPoint:
    day: int
    depth: int  # Of the mine, in metres.
    souls: int  # In the village.
    sheltered: int = 0  # In the refuge.


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    subtitle: str  # The digger's calling (class) and generation.
    line_name: str  # The family's name, such as "Sigrun's line".
    fate: str  # Such as "Starved" or "Still digging".
    appearance: Appearance
    alive: bool
    eaten: bool  # Whether the Maw killed the digger.
    in_refuge: bool  # Whether the digger went into the refuge and sealed its door.
    sheltered: int  # Souls in the refuge. If not zero, the last of `stats` shows this number.
    stats: tuple[tuple[str, int], ...]  # Each caption and value.
    history: tuple[ChartPoint, ...]  # From the first morning to today.
    strata: tuple[StratumStyle, ...]  # The mine's layers of rock, from the top down.
    challenges: tuple[str, ...]  # The names of the optional handicaps that the run has.
    harrow_code: str  # The code with which others can play the same world.


def draw(card: Card) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    _draw_banner(canvas, card)
    draw_stats(canvas, card, _BANNER_HEIGHT)
    _draw_chart(canvas, card)
    draw_footer(canvas, card)
    return canvas


def _draw_refuge_background(canvas: Canvas, card: Card) -> None:
    canvas.paste(bedrock(card.strata[card.history[-1].depth // STRATUM_ROWS]))
    canvas.stamp(refuge.vault(320, 88), -12, 0)
    refuge.draw_lamp(canvas, 204, 9, 12)
    canvas.stand(refuge.door(46), 230, _BANNER_HEIGHT - 4)
    refuge.draw_row(canvas, min(card.sheltered, 19), 136, _BANNER_HEIGHT - 5)


def _draw_surface_background(canvas: Canvas, card: Card) -> None:
    sky = (DAWN if card.alive else DOOM)._replace(sun=None, cloud="")
    draw_landscape(canvas, sky, _BANNER_HEIGHT, maw_at=None if card.eaten else (190, 6))
    if card.eaten:
        canvas.stamp(maw_sprite(), 184, 2)


def _draw_banner(canvas: Canvas, card: Card) -> None:
    draw_background = _draw_refuge_background if card.in_refuge else _draw_surface_background
    draw_background(canvas, card)
    canvas.fill(0, _BANNER_HEIGHT - 5, WIDTH, 5, BLACK)
    canvas.stand(digger_sprite(card.appearance).enlarged(2), 36, _BANNER_HEIGHT - 2)

    name = label(shortened(card.name, _MAX_TEXT_WIDTH))
    canvas.stamp(name.enlarged(2) if 2 * name.width <= _MAX_TEXT_WIDTH else name, 70, 12)
    canvas.stamp(badge(shortened(card.subtitle, _MAX_TEXT_WIDTH), INKS["gold8"]), 71, 39)
    fate_ink = INKS["grass8" if card.alive or card.in_refuge else "blood7"]
    canvas.stamp(badge(card.fate, fate_ink), 71, 54)
    if card.challenges:
        listed = " · ".join(card.challenges)
        fits = width_of(listed) <= _MAX_TEXT_WIDTH
        challenges = listed if fits else f"{len(card.challenges)} challenges"
        canvas.stamp(badge(challenges, INKS["violet8"]), 71, 69)


def draw_stats(canvas: Canvas, card: Card, top: int) -> None:
    """Draw the statistics side by side, on a background that runs from `top` to the bottom."""
    canvas.fill(0, top, WIDTH, canvas.image.height, _BACKGROUND_INK)
    canvas.fill(0, top, WIDTH, 1, INKS["gold5"])
    cell_width = WIDTH // len(card.stats)
    for index, (caption, value) in enumerate(card.stats):
        centre_x = index * cell_width + cell_width // 2
        highlight = card.sheltered and index == len(card.stats) - 1
        digits = text(f"{value:,}", _SAVED_INK if highlight else WHITE)
        canvas.stand(digits.enlarged(2), centre_x, top + 24)
        canvas.stand(text(caption, _SAVED_INK if highlight else _DIM_INK), centre_x, top + 33)
        if index:
            canvas.fill(index * cell_width, top + 7, 1, 24, _LINE_INK)


def _draw_chart(canvas: Canvas, card: Card) -> None:
    """Plot each day's souls above a ground line, and the mine's depth through the strata below."""
    days = card.history
    totals = [day.souls + day.sheltered for day in days]
    max_souls, max_depth = max(1, *totals), min(DEPTH, max(20, days[-1].depth * 6 // 5))
    souls = _curve(days, [-total * (_SKY_HEIGHT - 3) // max_souls for total in totals])
    sheltered = _curve(days, [-day.sheltered * (_SKY_HEIGHT - 3) // max_souls for day in days])
    depths = _curve(days, [day.depth * _SOIL_HEIGHT // max_depth for day in days])

    chart = Canvas(_CHART_WIDTH, _SKY_HEIGHT + _SOIL_HEIGHT + 1, BLACK)
    for index, stratum in enumerate(card.strata):
        top = _SKY_HEIGHT + index * STRATUM_ROWS * _SOIL_HEIGHT // max_depth
        chart.fill(0, top, _CHART_WIDTH, _SOIL_HEIGHT + 1, at_step(stratum.colour, 5))
    undug = Image.new("1", chart.image.size)
    ImageDraw.Draw(undug).polygon([*depths, undug.size, (0, undug.height)], 1)
    chart.relight(undug, 0, 0, lighting(-4))
    pen = ImageDraw.Draw(chart.image)
    baseline = [(_CHART_WIDTH - 1, _SKY_HEIGHT), (0, _SKY_HEIGHT)]
    pen.polygon([*souls, *baseline], INKS["grass2"])
    pen.line(souls, _SOULS_INK)
    if card.sheltered:
        pen.polygon([*sheltered, *baseline], INKS["gold5"], _SAVED_INK)
    pen.line(depths, WHITE)
    chart.fill(0, _SKY_HEIGHT, _CHART_WIDTH, 1, INKS["grass5"])
    chart.stamp(label("souls", _SOULS_INK), 2, _SKY_HEIGHT - 11)
    chart.stamp(label("depth"), 2, _SKY_HEIGHT + _SOIL_HEIGHT - 11)
    canvas.fill(_MARGIN - 1, _CHART_TOP - 1, _CHART_WIDTH + 2, chart.image.height + 2, _LINE_INK)
    canvas.paste(chart.image, _MARGIN, _CHART_TOP)


def _curve(days: tuple[ChartPoint, ...], offsets: list[int]) -> list[tuple[int, int]]:
    """Return the chart's points, given each day's pixels below the ground line (negative above)."""
    xs = [day.day * (_CHART_WIDTH - 1) // days[-1].day for day in days]
    return [(x, _SKY_HEIGHT + offset) for x, offset in zip(xs, offsets, strict=True)]


def draw_footer(canvas: Canvas, card: Card) -> None:
    logo, y = text("MAWBOUND", INKS["gold6"]), canvas.image.height - FOOTER_HEIGHT + 1
    canvas.stamp(logo, WIDTH - _MARGIN - logo.width, y)
    canvas.stamp(text(f"Harrow {card.harrow_code}", _DIM_INK), _MARGIN, y)
