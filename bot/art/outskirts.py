"""Open ground at the forest's edge, with the Maw behind the trees."""

from random import Random

from bot.art.canvas import WIDTH, Canvas
from bot.art.palette import INKS
from bot.art.siege import looming
from bot.art.sky import Sky, backdrop, draw_treeline
from bot.art.sprites import sprite


def outskirts(sky: Sky, height: int, *, horizon: int, maw_x: int) -> Canvas:
    canvas = Canvas(WIDTH, height)
    canvas.cover(backdrop(sky, horizon))
    canvas.stamp(looming(sky), maw_x, 2)
    draw_treeline(canvas, sky, horizon)
    canvas.fill(0, horizon, WIDTH, height, INKS["pine1"])
    canvas.fade_to(INKS["pine2"], horizon, 14)
    return canvas


def scatter_tufts(canvas: Canvas, scatter: Random, count: int, horizon: int) -> None:
    tuft = sprite("scenery", "tuft", INKS["pine3"])
    for _ in range(count):
        x, y = scatter.randrange(WIDTH), scatter.randrange(horizon + 6, canvas.image.height)
        canvas.stamp(tuft, x, y)
