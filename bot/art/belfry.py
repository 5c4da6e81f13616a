"""The bell's picture: a belfry at night, and a torch for each answer. It shows no real digger."""

from functools import lru_cache

from bot.art.canvas import WIDTH, Canvas, Picture, halo
from bot.art.figure import Look, Worn, figure
from bot.art.palette import INKS, lighting
from bot.art.siege import looming
from bot.art.sky import DAWN, DOOM, backdrop, draw_treeline
from bot.art.sprites import outlined

_HEIGHT, _HORIZON, _GROUND = 112, 72, 104
_TOWER, _ROAD = 36, (80, 236)
_FOLK = (
    ("skin6", "wood3", "water5"),
    ("skin4", "slate1", "grass5"),
    ("skin7", "gold6", "blood5"),
    ("skin5", "rust5", "violet5"),
)
"""The inks of skin, hair and tunic."""


@lru_cache(maxsize=12)
def belfry(answers: int, room: int, *, is_over: bool = False) -> Picture:
    """One that `is_over` ended well, and is drawn at dawn."""
    canvas, sky = Canvas(WIDTH, _HEIGHT), DAWN if is_over else DOOM
    canvas.cover(backdrop(sky, _HORIZON))
    if not is_over:
        canvas.stamp(looming(sky), 170, 0)
    draw_treeline(canvas, sky, _HORIZON)
    canvas.fill(0, _HORIZON, WIDTH, _HEIGHT, INKS["pine3" if is_over else "pine1"])
    canvas.fade_to(INKS["soil3" if is_over else "soil2"], _HEIGHT - 34, 22)
    _tower(canvas, is_ringing=not is_over)
    step = (_ROAD[1] - _ROAD[0]) // room
    for place in range(answers):
        _bearer(canvas, _ROAD[0] + step // 2 + place * step, _FOLK[place % len(_FOLK)])
    scene = "A quiet belfry at dawn." if is_over else "A bell rings at night, and the Maw is near."
    return canvas.picture("bell.png", f"{scene} Neighbours with torches: {answers}.")


def _tower(canvas: Canvas, *, is_ringing: bool) -> None:
    left, dark, light = _TOWER - 22, INKS["wood2"], INKS["wood4"]
    canvas.frame(left, 62, 44, _GROUND - 62, INKS["stone1"], INKS["stone4"])
    for course, y in enumerate(range(67, _GROUND - 1, 6)):
        canvas.fill(left + 1, y, 42, 1, INKS["stone2"])
        for x in range(left + 5 + course % 2 * 5, left + 43, 10):
            canvas.fill(x, y - 4, 1, 4, INKS["stone2"])
    canvas.frame(_TOWER - 6, _GROUND - 18, 12, 18, dark, INKS["fire6"])
    for x in left, left + 40:
        canvas.frame(x, 24, 4, 38, dark, light)
    canvas.frame(left - 2, 59, 48, 4, dark, light)
    for row in range(9):
        canvas.fill(_TOWER - 3 - row * 3, 8 + row * 2, 6 + row * 6, 2, INKS[f"rust{3 + row % 2}"])
    canvas.stand(outlined("belfry", "bell", INKS["gold6"]).enlarged(2), _TOWER, 57)
    for distance, height in ((27, 8), (31, 14), (35, 20)) if is_ringing else ():
        for x, inward in (_TOWER - distance - 1, 1), (_TOWER + distance, -1):
            canvas.fill(x, 42 - height // 2, 1, height, INKS["gold8"])
            for y in 40 - height // 2, 42 + height // 2:
                canvas.fill(x + inward, y, 1, 2, INKS["gold8"])


def _bearer(canvas: Canvas, middle: int, inks: tuple[str, str, str]) -> None:
    skin, hair, tunic = (INKS[name] for name in inks)
    worn = Worn("hair", "", hair), Worn("tunic", "", tunic), Worn("boots", "", INKS["wood3"])
    canvas.relight(halo(50, 50), middle - 35, _GROUND - 46, lighting(1))
    canvas.stand(figure(Look(skin, worn)), middle, _GROUND)
    canvas.stand(outlined("belfry", "torch").enlarged(2), middle - 11, _GROUND - 6)
