"""Draws the picture for a bell, a player's public call for help: a bell tower, and the helpers.

Each player who answered is a stock figure with a torch, so that nobody can be recognised.
"""

from functools import lru_cache

from bot.art.canvas import WIDTH, Canvas, Picture, soft_oval
from bot.art.landscape import DAWN, DOOM, draw_landscape
from bot.art.palette import INKS, lighting
from bot.art.sprites import Appearance, WornItem, digger_sprite, outlined

_HEIGHT, _HORIZON_Y, _GROUND_Y = 112, 72, 104
_TOWER_X, _ROAD_LEFT, _ROAD_RIGHT = 36, 80, 236  # The helpers stand along the road.
_HELPER_INKS = (  # Skin, hair and tunic.
    ("skin6", "wood3", "water5"),
    ("skin4", "slate1", "grass5"),
    ("skin7", "gold6", "blood5"),
    ("skin5", "rust5", "violet5"),
)


@lru_cache(maxsize=12)
def bell_picture(answers: int, max_answers: int, *, is_over: bool = False) -> Picture:
    """Draw the bell ringing at night, or silent at dawn if the call for help `is_over`."""
    canvas, sky = Canvas(WIDTH, _HEIGHT), DAWN if is_over else DOOM
    draw_landscape(canvas, sky, _HORIZON_Y, maw_at=None if is_over else (170, 0))
    canvas.fill(0, _HORIZON_Y, WIDTH, _HEIGHT, INKS["pine3" if is_over else "pine1"])
    canvas.fade_to(INKS["soil3" if is_over else "soil2"], _HEIGHT - 34, 22)
    _draw_tower(canvas, is_ringing=not is_over)
    spacing = (_ROAD_RIGHT - _ROAD_LEFT) // max_answers
    for index in range(answers):
        x = _ROAD_LEFT + spacing // 2 + index * spacing
        _draw_helper(canvas, x, _HELPER_INKS[index % len(_HELPER_INKS)])
    scene = "A quiet belfry at dawn." if is_over else "A bell rings at night, and the Maw is near."
    return canvas.to_picture("bell.png", f"{scene} Neighbours with torches: {answers}.")


def _draw_tower(canvas: Canvas, *, is_ringing: bool) -> None:
    left, dark, light = _TOWER_X - 22, INKS["wood2"], INKS["wood4"]
    canvas.box(left, 62, 44, _GROUND_Y - 62, INKS["stone1"], INKS["stone4"])
    for row, y in enumerate(range(67, _GROUND_Y - 1, 6)):  # Mortar lines.
        canvas.fill(left + 1, y, 42, 1, INKS["stone2"])
        for x in range(left + 5 + row % 2 * 5, left + 43, 10):
            canvas.fill(x, y - 4, 1, 4, INKS["stone2"])
    canvas.box(_TOWER_X - 6, _GROUND_Y - 18, 12, 18, dark, INKS["fire6"])  # The lit doorway.
    for x in left, left + 40:  # The posts that carry the roof.
        canvas.box(x, 24, 4, 38, dark, light)
    canvas.box(left - 2, 59, 48, 4, dark, light)
    for row in range(9):  # The roof.
        ink = INKS[f"rust{3 + row % 2}"]
        canvas.fill(_TOWER_X - 3 - row * 3, 8 + row * 2, 6 + row * 6, 2, ink)
    canvas.stand(outlined("scenery", "bell", INKS["gold6"]).enlarged(2), _TOWER_X, 57)
    for distance, height in ((27, 8), (31, 14), (35, 20)) if is_ringing else ():  # Sound waves.
        for x, inward in (_TOWER_X - distance - 1, 1), (_TOWER_X + distance, -1):
            canvas.fill(x, 42 - height // 2, 1, height, INKS["gold8"])
            for y in 40 - height // 2, 42 + height // 2:
                canvas.fill(x + inward, y, 1, 2, INKS["gold8"])


def _draw_helper(canvas: Canvas, centre_x: int, inks: tuple[str, str, str]) -> None:
    skin, hair, tunic = (INKS[name] for name in inks)
    colours = {"hair": hair, "tunic": tunic, "boots": INKS["wood3"]}
    worn = tuple(WornItem(slot, "", colour) for slot, colour in colours.items())
    canvas.relight(soft_oval(50, 50), centre_x - 35, _GROUND_Y - 46, lighting(1))
    canvas.stand(digger_sprite(Appearance(skin, worn)), centre_x, _GROUND_Y)
    canvas.stand(outlined("scenery", "torch").enlarged(2), centre_x - 11, _GROUND_Y - 6)
