"""The sealed rooms: their doors and relics in the cross-section, and the inside of one."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.art import icons, underground
from bot.art.canvas import Canvas, Picture, halo
from bot.art.font import chip
from bot.art.palette import BLACK, INKS, Ink, lighting, nearest, toned
from bot.art.sky import WIDTH
from bot.art.sprites import outlined
from bot.art.tiles import TILE
from bot.art.underground import Mine
from game.core import Game
from game.grid import DEPTH, SHAFT_X
from game.systems.mine import rooms

_HEIGHT, _FLOOR = 96, 80
_BRICK_WIDTH, _BRICK_HEIGHT = 16, 8


@dataclass(frozen=True, slots=True)
class Door:
    depth: int
    is_open: bool


@dataclass(frozen=True, slots=True)
class Finds:
    doors: tuple[Door, ...] = ()  # Only those that the shaft has reached.
    relics: tuple[tuple[str, Ink], ...] = ()  # Each one's shape and colour.


def finds_of(game: Game) -> Finds:
    content, relics = game.content, game.save.relics
    return Finds(
        tuple(
            Door(rooms.depth(content, key), key in relics.offers)
            for key in content.rooms
            if rooms.is_reached(game, key)
        ),
        tuple(icons.look_of(content, key) for key in relics.kept.values()),
    )


def draw_finds(canvas: Canvas, finds: Finds, mine: Mine, y: int) -> None:
    """Doors beside the shaft and on the gauge, and the line's relics in the corner."""
    left, top = mine.window()
    for door in finds.doors:
        column, row = SHAFT_X - 2 - left, door.depth - top
        if 1 <= column < underground.COLUMNS - 1 and 1 <= row < underground.ROWS:
            leaf = outlined("relics", "open_door" if door.is_open else "sealed_door")
            canvas.stand(leaf, column * TILE + TILE // 2, y + (row + 1) * TILE)
        level = y + underground.GAUGE_TOP + door.depth * underground.GAUGE_LENGTH // DEPTH
        inside = INKS["slate3" if door.is_open else "gold8"]
        canvas.frame(underground.WIDTH + 19, level, 5, 6, BLACK, inside)
    x = underground.WIDTH
    for shape, colour in reversed(finds.relics):
        x -= 17
        canvas.frame(x, y + underground.HEIGHT - 20, 18, 18, BLACK, INKS["slate2"])
        icon = outlined("icons", shape, colour)
        canvas.stand(icon, x + 9, y + underground.HEIGHT - 11 + icon.height // 2)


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
