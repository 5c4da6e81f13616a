"""Draws the last picture of a run: a scene for each ending, above the run's statistics.

`ground` and `floor` are y coordinates. The Maw is the monster that besieges the village, and the
refuge is the underground shelter from it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, sin
from random import Random

from PIL import Image, ImageDraw

from bot.art import card, landscape, refuge, sleeper
from bot.art.canvas import WIDTH, Canvas, Sprite, soft_oval
from bot.art.font import label
from bot.art.landscape import DOOM, DUSK, NIGHT, Sky, backdrop, draw_landscape, maw_sprite
from bot.art.mine_window import bedrock
from bot.art.palette import BLACK, INKS, lighting, monochrome
from bot.art.sprites import digger_sprite, outlined, small_digger, sprite
from bot.art.village import SHAFT_OFFSET, VillageScene, village_sprite
from game.units import ceil_div

SCENE_HEIGHT = 184
HEIGHT = SCENE_HEIGHT + card.STATS_HEIGHT + card.FOOTER_HEIGHT

_WINTER = Sky("night0 night1 night2 night3 sky4 sky5 dusk7", "sky5", 0)


@dataclass(frozen=True, slots=True)
class EndingScene:
    ending: str  # A key of `SCENES`. Any other is drawn as "sealed".
    title: str
    card: card.Card
    village: VillageScene
    saved: int  # Villagers who were saved in the refuge.
    outside: int  # Villagers who were left above ground.


def draw(scene: EndingScene) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT, BLACK)
    SCENES.get(scene.ending, _draw_sealed)(canvas, scene)
    canvas.stamp(label(scene.title, INKS["gold8"]).enlarged(2), 4, 3)
    canvas.stamp(label(scene.card.line_name), 6, 25)
    card.draw_stats(canvas, scene.card, SCENE_HEIGHT)
    card.draw_footer(canvas, scene.card)
    return canvas


def _draw_sealed(canvas: Canvas, scene: EndingScene) -> None:
    """Draw the Maw in the village, and far below it the saved villagers in the refuge."""
    ground = 92
    _draw_overrun_village(canvas, scene, DOOM, ground)
    for index, stratum in enumerate(scene.card.strata):
        band = bedrock(stratum).crop((0, 0, WIDTH, SCENE_HEIGHT))
        canvas.paste(band, 0, ground + 2 + 4 * index)
    canvas.fill(0, ground, WIDTH, 2, INKS["grass2"])
    canvas.fill(17, ground, 10, 56, INKS["soil0"])  # The shaft.
    for y in range(ground, ground + 56, 10):
        canvas.stamp(sprite("tiles", "ladder"), 17, y)
    floor = SCENE_HEIGHT - 4
    canvas.stamp(refuge.vault(250, 76), 22, floor - 76)
    for x, top, cord_length in ((78, 121, 12), (147, 108, 4), (238, 133, 6)):
        refuge.draw_lamp(canvas, x, top, cord_length)
    canvas.box(-1, floor, WIDTH + 2, 6, BLACK, INKS["stone4"])
    _draw_balconies(canvas, scene.saved, floor)
    canvas.stand(refuge.door(38), 23, floor + 1)
    if scene.card.in_refuge:
        canvas.stand(digger_sprite(scene.card.appearance), 60, floor + 2)
    else:
        canvas.stand(outlined("scenery", "candle"), 52, floor + 1)


def _draw_balconies(canvas: Canvas, saved: int, floor: int) -> None:
    """Draw villagers on balconies, from the floor up. Above 27 saved, five add only one figure."""
    people = min(saved, 22 + saved // 5)
    for level, (centre_x, capacity) in enumerate(((165, 24), (162, 21), (158, 18), (152, 13))):
        ground, half_width = floor - 14 * level, capacity * 7 // 2 + 3
        if people <= 0:
            return
        if level:
            left, width = centre_x - half_width, 2 * half_width
            for x in range(left + 2, left + width, (width - 6) // 4):  # Brackets.
                canvas.fill(x, ground, 2, 4, INKS["wood1"])
            canvas.box(left, ground, width, 3, INKS["wood1"], INKS["wood6"])
        refuge.draw_row(canvas, min(people, capacity), centre_x, ground)
        people -= capacity


def _draw_scattered(canvas: Canvas, scene: EndingScene) -> None:
    """Draw the survivors walking away from the overrun village along four roads."""
    ground = 112
    _draw_overrun_village(canvas, scene, DUSK._replace(sun=None), ground)
    _draw_ground(canvas, ground, ("pine2", "pine3", "olive3"))
    pen, rng = ImageDraw.Draw(canvas.image), Random(8)
    walkers: list[tuple[int, int]] = []
    for end_x in (-44, 62, 168, 310):
        road = [
            (72 + (end_x - 72) * (step / 40) ** 1.3 + step / 5 * sin(step / 6 + end_x), step)
            for step in range(41)
        ]
        for x, step in road:
            y, half_width = ground + step * 1.9, 2 + step / 3.2
            pen.ellipse((x - half_width, y, x + half_width, y + 4), INKS["soil5"])
        for x, step in rng.sample(road[7:37:2], min(11, ceil_div(scene.outside, 4))):
            offset_x = rng.randint(-step // 5, step // 5)
            walkers.append((round(ground + step * 1.9) + 3, round(x) + offset_x))
    for y, x in sorted(walkers):
        canvas.stand(refuge.random_villager(rng), x, y)
    canvas.stand(outlined("scenery", "dead_tree"), 226, ground + 30)


def _draw_emptied(canvas: Canvas, scene: EndingScene) -> None:
    """Draw the empty village at night, behind a lamp, a headstone and a pick."""
    ground = 124
    draw_landscape(canvas, NIGHT, ground)
    village = village_sprite(scene.village._replace(strollers=0), SHAFT_OFFSET, -2)
    canvas.stand(village.recoloured(monochrome("night", 0)), 176, ground)
    _draw_ground(canvas, ground, ("pine1", "pine2", "pine2"))
    canvas.relight(soft_oval(150, 44), 8, SCENE_HEIGHT - 40, lighting(2))
    canvas.stand(outlined("scenery", "lamp_post").enlarged(2), 58, SCENE_HEIGHT - 12)
    canvas.stand(outlined("scenery", "headstone").enlarged(2), 98, SCENE_HEIGHT - 10)
    canvas.stamp(_pick_sprite(), 108, SCENE_HEIGHT - 48)
    rng = Random(3)
    for x in range(4, WIDTH, 9):
        y = rng.randint(ground + 8, SCENE_HEIGHT - 2)
        if y > SCENE_HEIGHT - 12 or not 40 < x < 140:
            plant = sprite("scenery", "barley" if x > 150 and x % 2 else "tuft", INKS["pine4"])
            canvas.stand(plant.recoloured(lighting(-1)), x, y)


def _pick_sprite() -> Sprite:
    canvas = Canvas(30, 38)
    pen = ImageDraw.Draw(canvas.image)
    pen.line([(12, 4), (24, 37)], INKS["wood5"], 3)  # The handle.
    pen.polygon([(0, 14), (5, 6), (12, 2), (20, 1), (28, 3), (14, 7), (7, 9)], INKS["steel6"])
    return canvas.to_sprite().outlined()


def _draw_long_summer(canvas: Canvas, scene: EndingScene) -> None:
    """Draw a village built on the sleeper, a creature in a warm cavern, with the Maw far above."""
    top = SCENE_HEIGHT - sleeper.HEIGHT
    canvas.paste(backdrop(NIGHT, 96).crop((0, 0, 120, 42)))
    canvas.paste(backdrop(NIGHT._replace(stars=False), 96).crop((120, 0, WIDTH, 42)), 120)
    landscape.draw_treeline(canvas, NIGHT, top + 10)
    beast = maw_sprite().image
    far = beast.resize((beast.width // 3, beast.height // 3), Image.Resampling.NEAREST)
    canvas.relight(soft_oval(70, 50), 196, 4, monochrome("blood", -1))
    canvas.stamp(Sprite(far), 214, top - far.height - 1)
    canvas.stand(outlined("scenery", "gate").recoloured(lighting(-2)), 205, top + 6)
    canvas.fill(0, top - 2, WIDTH, 2, BLACK)
    canvas.paste(sleeper.cavern(), 0, top)
    canvas.stamp(sleeper.sleeper(), 0, top)
    for index, x in enumerate(range(118, WIDTH, 19)):
        home = outlined("buildings", ("shelter", "cottage", "well")[index // 2 % 3])
        canvas.stand(home if index % 2 else _pear_tree_sprite(), x, top + sleeper.back_at(x) + 1)
    refuge.draw_crowd(canvas, min(scene.saved, 12 + scene.saved // 12), (130, 126, 246, 152))
    if scene.card.in_refuge:
        canvas.stand(small_digger(scene.card.appearance), 30, top + 109)


def _draw_cold_field(canvas: Canvas, scene: EndingScene) -> None:
    """Draw the villagers in snow, with two sets of tracks that lead towards two rising stars."""
    ground, rng = 122, Random(9)
    canvas.paste(backdrop(_WINTER, ground))
    for phase, ramp, star in ((0.0, "fire", (206, 22)), (3.14, "violet", (228, 34))):
        _draw_rising_star(canvas, phase, ramp, star, ground)
    landscape.draw_treeline(canvas, _WINTER, ground)
    _draw_ground(canvas, ground, ("sky7", "sky8", "sky9"))
    for step in range(34):  # One track goes straight on, and the other circles it.
        x, y = 96 + step * 3.3, SCENE_HEIGHT - 6 - 53 * (step / 33) ** 0.75
        size, orbit = max(1, 3 - step // 11), max(0, 26 - step)
        canvas.fill(round(x) + step % 2 * size * 2, round(y), size + 2, size, INKS["sky5"])
        around = x + 16 + 1.3 * orbit * cos(step * 0.8), y + 0.4 * orbit * sin(step * 0.8)
        canvas.fill(round(around[0]), round(around[1]), size + 1, size, INKS["night6"])
    canvas.stand(outlined("scenery", "windlass"), 22, ground + 8)
    canvas.stand(outlined("scenery", "broken_gate"), 236, SCENE_HEIGHT - 20)
    canvas.stand(outlined("scenery", "dead_tree"), 96, ground + 8)
    refuge.draw_crowd(canvas, min(scene.saved, 14 + scene.saved // 8), (6, 138, 96, 176))
    if scene.card.in_refuge:
        canvas.stand(digger_sprite(scene.card.appearance), 196, SCENE_HEIGHT - 3)
    for _ in range(150):  # Snowflakes.
        canvas.fill(rng.randrange(WIDTH), rng.randrange(SCENE_HEIGHT), 1, 1, INKS["slate9"])


def _draw_rising_star(
    canvas: Canvas, phase: float, ramp: str, star: tuple[int, int], ground: int
) -> None:
    """Draw a star at (x, y) in the hue `ramp`, and its trail, a sine wave of that `phase`."""
    x, y = star
    for step in range(200):
        progress = step / 200
        swing = 13 * sin(progress * 11 + phase) * sin(progress * 3.14)
        at = 150 + (x - 150) * progress**1.6 + swing, ground - 14 + (y + 14 - ground) * progress
        canvas.fill(round(at[0]), round(at[1]), 1, 1, INKS[f"{ramp}{5 + int(progress * 4)}"])
    canvas.relight(soft_oval(36, 36), x - 18, y - 18, monochrome(ramp, 1))
    canvas.relight(soft_oval(18, 18), x - 9, y - 9, monochrome(ramp, 2))
    for length, width, tone in ((21, 1, 7), (9, 3, 8), (5, 3, 9)):  # Three nested crosses.
        canvas.fill(x - length // 2, y - width // 2, length, width, INKS[f"{ramp}{tone}"])
        canvas.fill(x - width // 2, y - length // 2, width, length, INKS[f"{ramp}{tone}"])


def _draw_overrun_village(canvas: Canvas, scene: EndingScene, sky: Sky, ground: int) -> None:
    draw_landscape(canvas, sky, ground)
    village = village_sprite(scene.village._replace(strollers=0), -SHAFT_OFFSET, -2)
    canvas.stand(village, 22 + SHAFT_OFFSET, ground + 12)
    canvas.stamp(maw_sprite(), 140, ground + 3 - maw_sprite().height)
    canvas.stand(outlined("scenery", "broken_gate"), 130, ground + 1)


def _draw_ground(canvas: Canvas, ground: int, band_inks: tuple[str, ...]) -> None:
    canvas.fill(0, ground, WIDTH, SCENE_HEIGHT, INKS[band_inks[0]])
    for index, ink in enumerate(band_inks[1:]):
        canvas.fade_to(INKS[ink], ground + 4 + 22 * index, 16)


def _pear_tree_sprite() -> Sprite:
    canvas = Canvas(19, 24)
    pen = ImageDraw.Draw(canvas.image)
    canvas.fill(8, 12, 3, 12, INKS["wood3"])
    pen.ellipse((0, 2, 18, 16), INKS["grass3"])
    pen.ellipse((1, 0, 15, 12), INKS["grass4"])
    pen.ellipse((3, 1, 11, 7), INKS["grass5"])
    for x, y in ((3, 8), (8, 4), (9, 11), (14, 7)):  # Pears.
        canvas.fill(x, y, 1, 1, INKS["gold8"])
        canvas.fill(x, y + 1, 2, 2, INKS["gold7"])
    return canvas.to_sprite().outlined()


SCENES: dict[str, Callable[[Canvas, EndingScene], None]] = {
    "sealed": _draw_sealed,
    "scattered": _draw_scattered,
    "emptied": _draw_emptied,
    "long_summer": _draw_long_summer,
    "cold_field": _draw_cold_field,
}
