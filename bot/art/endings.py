"""The last picture of a line: a scene for each ending, over the line's figures."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, sin
from random import Random

from PIL import Image, ImageDraw

from bot.art import card, refuge, sleeper
from bot.art.canvas import WIDTH, Canvas, Sprite, halo
from bot.art.figure import figure, miniature
from bot.art.font import label
from bot.art.palette import BLACK, INKS, lighting, wash
from bot.art.siege import maw
from bot.art.sky import DOOM, DUSK, NIGHT, Sky, backdrop, draw_treeline
from bot.art.sprites import outlined, sprite
from bot.art.underground import bedrock
from bot.art.village import SHAFT_OFFSET, Village, hill
from game.units import ceil_div

SCENE = 184
HEIGHT = SCENE + card.FIGURES_HEIGHT + card.FOOTER_HEIGHT

_WINTER = Sky("night0 night1 night2 night3 sky4 sky5 dusk7", "sky5", 0)


@dataclass(frozen=True, slots=True)
class Finale:
    ending: str
    title: str
    card: card.Card
    village: Village
    saved: int
    outside: int


def draw(finale: Finale) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT, BLACK)
    SCENES.get(finale.ending, _the_door)(canvas, finale)
    canvas.stamp(label(finale.title, INKS["gold8"]).enlarged(2), 4, 3)
    canvas.stamp(label(finale.card.line), 6, 25)
    card.draw_figures(canvas, finale.card, SCENE)
    card.draw_footer(canvas, finale.card)
    return canvas


def _the_door(canvas: Canvas, finale: Finale) -> None:
    ground = 92
    _overrun(canvas, finale, DOOM, ground)
    for number, stratum in enumerate(finale.card.strata):
        band = bedrock(stratum).crop((0, 0, WIDTH, SCENE))
        canvas.cover(band, 0, ground + 2 + 4 * number)
    canvas.fill(0, ground, WIDTH, 2, INKS["grass2"])
    canvas.fill(17, ground, 10, 56, INKS["soil0"])
    for y in range(ground, ground + 56, 10):
        canvas.stamp(sprite("tiles", "ladder"), 17, y)
    floor = SCENE - 4
    canvas.stamp(refuge.vault(250, 76), 22, floor - 76)
    for x, top, drop in ((78, 121, 12), (147, 108, 4), (238, 133, 6)):
        refuge.hang_lamp(canvas, x, top, drop)
    canvas.frame(-1, floor, WIDTH + 2, 6, BLACK, INKS["stone4"])
    _galleries(canvas, finale.saved, floor)
    canvas.stand(refuge.door(38), 23, floor + 1)
    if finale.card.went_in:
        canvas.stand(figure(finale.card.look), 60, floor + 2)
    else:
        canvas.stand(outlined("scenery", "candle"), 52, floor + 1)


def _galleries(canvas: Canvas, saved: int, floor: int) -> None:
    """They fill from the floor up. Past the first row, a figure stands for several."""
    people = min(saved, 22 + saved // 5)
    for level, (middle, places) in enumerate(((165, 24), (162, 21), (158, 18), (152, 13))):
        ground, half = floor - 14 * level, places * 7 // 2 + 3
        if people <= 0:
            return
        if level:
            for x in range(middle - half + 2, middle + half, (2 * half - 6) // 4):
                canvas.fill(x, ground, 2, 4, INKS["wood1"])
            canvas.frame(middle - half, ground, 2 * half, 3, INKS["wood1"], INKS["wood6"])
        refuge.draw_row(canvas, min(people, places), middle, ground)
        people -= places


def _four_roads(canvas: Canvas, finale: Finale) -> None:
    ground = 112
    _overrun(canvas, finale, DUSK._replace(sun=None), ground)
    _meadow(canvas, ground, ("pine2", "pine3", "olive3"))
    pen, scatter = ImageDraw.Draw(canvas.image), Random(8)
    walkers: list[tuple[int, int]] = []
    for end in (-44, 62, 168, 310):
        road = [
            (72 + (end - 72) * (step / 40) ** 1.3 + step / 5 * sin(step / 6 + end), step)
            for step in range(41)
        ]
        for x, step in road:
            y, half = ground + step * 1.9, 2 + step / 3.2
            pen.ellipse((x - half, y, x + half, y + 4), INKS["soil5"])
        for x, step in scatter.sample(road[7:37:2], min(11, ceil_div(finale.outside, 4))):
            aside = scatter.randint(-step // 5, step // 5)
            walkers.append((round(ground + step * 1.9) + 3, round(x) + aside))
    for y, x in sorted(walkers):
        canvas.stand(refuge.villager(scatter), x, y)
    canvas.stand(outlined("scenery", "dead_tree"), 226, ground + 30)


def _last_lamp(canvas: Canvas, finale: Finale) -> None:
    ground = 124
    canvas.cover(backdrop(NIGHT, ground))
    draw_treeline(canvas, NIGHT, ground)
    village = hill(finale.village._replace(strollers=0), SHAFT_OFFSET, -2)
    canvas.stand(village.recoloured(wash("night", 0)), 176, ground)
    _meadow(canvas, ground, ("pine1", "pine2", "pine2"))
    canvas.relight(halo(150, 44), 8, SCENE - 40, lighting(2))
    canvas.stand(outlined("scenery", "lamp_post").enlarged(2), 58, SCENE - 12)
    canvas.stand(outlined("scenery", "headstone").enlarged(2), 98, SCENE - 10)
    canvas.stamp(_pick(), 108, SCENE - 48)
    scatter = Random(3)
    for x in range(4, WIDTH, 9):
        y = scatter.randint(ground + 8, SCENE - 2)
        if y > SCENE - 12 or not 40 < x < 140:
            growth = sprite("scenery", "barley" if x > 150 and x % 2 else "tuft", INKS["pine4"])
            canvas.stand(growth.recoloured(lighting(-1)), x, y)


def _pick() -> Sprite:
    canvas = Canvas(30, 38)
    pen = ImageDraw.Draw(canvas.image)
    pen.line([(12, 4), (24, 37)], INKS["wood5"], 3)
    pen.polygon([(0, 14), (5, 6), (12, 2), (20, 1), (28, 3), (14, 7), (7, 9)], INKS["steel6"])
    return canvas.sprite().outlined()


def _long_summer(canvas: Canvas, finale: Finale) -> None:
    top = SCENE - sleeper.HEIGHT
    canvas.cover(backdrop(NIGHT, 96).crop((0, 0, 120, 42)))
    canvas.cover(backdrop(NIGHT._replace(stars=False), 96).crop((120, 0, WIDTH, 42)), 120)
    draw_treeline(canvas, NIGHT, top + 10)
    beast = maw().image
    far = beast.resize((beast.width // 3, beast.height // 3), Image.Resampling.NEAREST)
    canvas.relight(halo(70, 50), 196, 4, wash("blood", -1))
    canvas.stamp(Sprite(far), 214, top - far.height - 1)
    canvas.stand(outlined("scenery", "gate").recoloured(lighting(-2)), 205, top + 6)
    canvas.fill(0, top - 2, WIDTH, 2, BLACK)
    canvas.cover(sleeper.cavern(), 0, top)
    canvas.stamp(sleeper.sleeper(), 0, top)
    for number, x in enumerate(range(118, WIDTH, 19)):
        home = outlined("buildings", ("shelter", "cottage", "well")[number // 2 % 3])
        canvas.stand(home if number % 2 else _pear_tree(), x, top + sleeper.back_at(x) + 1)
    refuge.draw_crowd(canvas, min(finale.saved, 12 + finale.saved // 12), (130, 126, 246, 152))
    if finale.card.went_in:
        canvas.stand(miniature(finale.card.look), 30, top + 109)


def _cold_field(canvas: Canvas, finale: Finale) -> None:
    ground, scatter = 122, Random(9)
    canvas.cover(backdrop(_WINTER, ground))
    for phase, ramp, star in ((0.0, "fire", (206, 22)), (3.14, "violet", (228, 34))):
        _rising_star(canvas, phase, ramp, star, ground)
    draw_treeline(canvas, _WINTER, ground)
    _meadow(canvas, ground, ("sky7", "sky8", "sky9"))
    for step in range(34):
        x, y = 96 + step * 3.3, SCENE - 6 - 53 * (step / 33) ** 0.75
        size, orbit = max(1, 3 - step // 11), max(0, 26 - step)
        canvas.fill(round(x) + step % 2 * size * 2, round(y), size + 2, size, INKS["sky5"])
        around = x + 16 + 1.3 * orbit * cos(step * 0.8), y + 0.4 * orbit * sin(step * 0.8)
        canvas.fill(round(around[0]), round(around[1]), size + 1, size, INKS["night6"])
    canvas.stand(outlined("scenery", "windlass"), 22, ground + 8)
    canvas.stand(outlined("scenery", "broken_gate"), 236, SCENE - 20)
    canvas.stand(outlined("scenery", "dead_tree"), 96, ground + 8)
    refuge.draw_crowd(canvas, min(finale.saved, 14 + finale.saved // 8), (6, 138, 96, 176))
    if finale.card.went_in:
        canvas.stand(figure(finale.card.look), 196, SCENE - 3)
    for _ in range(150):
        canvas.fill(scatter.randrange(WIDTH), scatter.randrange(SCENE), 1, 1, INKS["slate9"])


def _rising_star(
    canvas: Canvas, phase: float, ramp: str, star: tuple[int, int], ground: int
) -> None:
    """With a trail that winds round the other's."""
    x, y = star
    for step in range(200):
        part = step / 200
        swing = 13 * sin(part * 11 + phase) * sin(part * 3.14)
        at = 150 + (x - 150) * part**1.6 + swing, ground - 14 + (y + 14 - ground) * part
        canvas.fill(round(at[0]), round(at[1]), 1, 1, INKS[f"{ramp}{5 + int(part * 4)}"])
    canvas.relight(halo(36, 36), x - 18, y - 18, wash(ramp, 1))
    canvas.relight(halo(18, 18), x - 9, y - 9, wash(ramp, 2))
    for reach, half, tone in ((10, 0, 7), (4, 1, 8), (2, 1, 9)):
        canvas.fill(x - reach, y - half, 2 * reach + 1, 2 * half + 1, INKS[f"{ramp}{tone}"])
        canvas.fill(x - half, y - reach, 2 * half + 1, 2 * reach + 1, INKS[f"{ramp}{tone}"])


def _overrun(canvas: Canvas, finale: Finale, sky: Sky, ground: int) -> None:
    canvas.cover(backdrop(sky, ground))
    draw_treeline(canvas, sky, ground)
    village = hill(finale.village._replace(strollers=0), -SHAFT_OFFSET, -2)
    canvas.stand(village, 22 + SHAFT_OFFSET, ground + 12)
    canvas.stamp(maw(), 140, ground + 3 - maw().height)
    canvas.stand(outlined("scenery", "broken_gate"), 130, ground + 1)


def _meadow(canvas: Canvas, ground: int, inks: tuple[str, ...]) -> None:
    canvas.fill(0, ground, WIDTH, SCENE, INKS[inks[0]])
    for number, ink in enumerate(inks[1:]):
        canvas.fade_to(INKS[ink], ground + 4 + 22 * number, 16)


def _pear_tree() -> Sprite:
    canvas = Canvas(19, 24)
    pen = ImageDraw.Draw(canvas.image)
    canvas.fill(8, 12, 3, 12, INKS["wood3"])
    for crown, ink in (
        ((0, 2, 18, 16), "grass3"),
        ((1, 0, 15, 12), "grass4"),
        ((3, 1, 11, 7), "grass5"),
    ):
        pen.ellipse(crown, INKS[ink])
    for x, y in ((3, 8), (8, 4), (9, 11), (14, 7)):
        canvas.fill(x, y, 1, 1, INKS["gold8"])
        canvas.fill(x, y + 1, 2, 2, INKS["gold7"])
    return canvas.sprite().outlined()


SCENES: dict[str, Callable[[Canvas, Finale], None]] = {
    "sealed": _the_door,
    "scattered": _four_roads,
    "emptied": _last_lamp,
    "long_summer": _long_summer,
    "cold_field": _cold_field,
}
