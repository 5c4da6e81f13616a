"""Draws the inside of a sealed room: a chamber in the mine where the player chooses a relic."""

from collections.abc import Sequence

from bot.art import icons
from bot.art.canvas import WIDTH, Canvas, Picture, soft_oval
from bot.art.font import badge
from bot.art.palette import BLACK, INKS, Ink, at_step, lighting, nearest_ink
from bot.art.sprites import outlined
from game.core import Game
from game.systems.mine import rooms

_HEIGHT, _FLOOR_Y = 96, 80
_BRICK_WIDTH, _BRICK_HEIGHT = 16, 8


def sealed_room(game: Game, room_id: str, relic_ids: Sequence[str]) -> Picture:
    content, canvas = game.content, Canvas(WIDTH, _HEIGHT)
    stone = nearest_ink(content.strata[room_id].colour)  # A room has its rock layer's id.
    _draw_walls(canvas, stone)
    for index, relic_id in enumerate(relic_ids):
        centre_x = WIDTH * (2 * index + 1) // (2 * len(relic_ids))
        canvas.relight(soft_oval(64, 72), centre_x - 32, 12, lighting(1))
        canvas.relight(soft_oval(44, 48), centre_x - 22, 22, lighting(1))
        canvas.box(centre_x - 10, 64, 20, 22, BLACK, INKS["stone5"])  # The plinth's column,
        canvas.fill(centre_x + 5, 65, 4, 20, INKS["stone3"])  # its shaded side,
        canvas.box(centre_x - 15, 60, 30, 6, BLACK, INKS["stone7"])  # its top
        canvas.box(centre_x - 13, 84, 26, 5, BLACK, INKS["stone6"])  # and its base.
        icon = outlined("icons", *icons.shape_and_colour(content, relic_id))
        canvas.stand(icon.enlarged(2), centre_x, 61)
    name = content.rooms[room_id].name
    canvas.stamp(badge(f"{rooms.depth(content, room_id)} m · {name}"), 3, 3)
    relic_names = ", ".join(content.relics[relic_id].name for relic_id in relic_ids)
    return canvas.to_picture("room.png", f"Inside {name}, on plinths: {relic_names}.")


def _draw_walls(canvas: Canvas, stone: Ink) -> None:
    canvas.fill(0, 0, WIDTH, _FLOOR_Y, at_step(stone, 1))
    for row in range(_FLOOR_Y // _BRICK_HEIGHT):
        for x in range(-(row % 2) * _BRICK_WIDTH // 2, WIDTH, _BRICK_WIDTH):
            ink = at_step(stone, 3 if (x // 8 * 5 + row * 3) % 7 == 0 else 2)
            canvas.fill(x, row * _BRICK_HEIGHT, _BRICK_WIDTH - 1, _BRICK_HEIGHT - 1, ink)
    canvas.fill(0, _FLOOR_Y, WIDTH, _HEIGHT - _FLOOR_Y, at_step(stone, 3))
    canvas.fill(0, _FLOOR_Y, WIDTH, 1, BLACK)
