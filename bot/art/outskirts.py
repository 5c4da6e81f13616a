"""Open ground at the forest's edge, with the Maw behind the trees."""

from bot.art.canvas import Canvas, fade
from bot.art.palette import INKS
from bot.art.siege import looming
from bot.art.sky import WIDTH, Sky, backdrop, draw_treeline


def outskirts(sky: Sky, height: int, *, horizon: int, maw_x: int) -> Canvas:
    canvas = Canvas(WIDTH, height)
    canvas.cover(backdrop(sky, horizon))
    canvas.stamp(looming(sky), maw_x, 2)
    draw_treeline(canvas, sky, horizon)
    canvas.fill(0, horizon, WIDTH, height, INKS["pine1"])
    canvas.spray(fade(WIDTH, 14), 0, horizon, INKS["pine2"])
    canvas.fill(0, horizon + 14, WIDTH, height, INKS["pine2"])
    return canvas
