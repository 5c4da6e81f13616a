"""The inside of a sealed room."""

from collections.abc import Sequence

from bot.art import icons
from bot.art.canvas import WIDTH, Canvas, Picture, halo
from bot.art.font import chip
from bot.art.palette import BLACK, INKS, Ink, lighting, nearest, toned
from bot.art.sprites import outlined
from game.core import Game
from game.systems.mine import rooms

_HEIGHT, _FLOOR = 96, 80
_BRICK_WIDTH, _BRICK_HEIGHT = 16, 8


def sealed_room(game: Game, room: str, relics: Sequence[str]) -> Picture:
    """Each relic on its plinth, in the order given."""
    content, canvas = game.content, Canvas(WIDTH, _HEIGHT)
    stone = nearest(content.strata[room].colour)
    _draw_walls(canvas, stone)
    for place, key in enumerate(relics):
        middle = WIDTH * (2 * place + 1) // (2 * len(relics))
        canvas.relight(halo(64, 72), middle - 32, 12, lighting(1))
        canvas.relight(halo(44, 48), middle - 22, 22, lighting(1))
        canvas.frame(middle - 10, 64, 20, 22, BLACK, INKS["stone5"])
        canvas.fill(middle + 5, 65, 4, 20, INKS["stone3"])
        canvas.frame(middle - 15, 60, 30, 6, BLACK, INKS["stone7"])
        canvas.frame(middle - 13, 84, 26, 5, BLACK, INKS["stone6"])
        canvas.stand(outlined("icons", *icons.look_of(content, key)).enlarged(2), middle, 61)
    name = content.rooms[room].name
    canvas.stamp(chip(f"{rooms.depth(content, room)} m · {name}"), 3, 3)
    shown = ", ".join(content.relics[key].name for key in relics)
    return canvas.picture("room.png", f"Inside {name}, on plinths: {shown}.")


def _draw_walls(canvas: Canvas, stone: Ink) -> None:
    canvas.fill(0, 0, WIDTH, _FLOOR, toned(stone, 1))
    for course in range(_FLOOR // _BRICK_HEIGHT):
        for x in range(-(course % 2) * _BRICK_WIDTH // 2, WIDTH, _BRICK_WIDTH):
            ink = toned(stone, 3 if (x // 8 * 5 + course * 3) % 7 == 0 else 2)
            canvas.fill(x, course * _BRICK_HEIGHT, _BRICK_WIDTH - 1, _BRICK_HEIGHT - 1, ink)
    canvas.fill(0, _FLOOR, WIDTH, _HEIGHT - _FLOOR, toned(stone, 3))
    canvas.fill(0, _FLOOR, WIDTH, 1, BLACK)
