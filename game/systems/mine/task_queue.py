"""The queue of tiles to dig, first in, first out: a view of `save.tasks`. `mining.py` digs them."""

from dataclasses import dataclass

from game.core import Game
from game.grid import coordinates
from game.state.digger import RUBBLE
from game.systems.mine import picks, terrain


@dataclass(frozen=True, slots=True)
class Task:
    """A queued tile as the player sees it. An unrevealed one has no material and no duration."""

    type: str  # "dig", or "clear" for rubble
    position: tuple[int, int]  # (x, y)
    material_id: str | None  # the id of a material or a discovery, or `RUBBLE`
    tool_id: str  # the pickaxe in use
    progress: int  # seconds dug so far
    duration: int | None  # seconds to dig the whole tile


class TaskQueue:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._tasks = game.save.tasks

    def __len__(self) -> int:
        return len(self._tasks.tiles)

    def has_tasks(self) -> bool:
        return bool(self._tasks.tiles)

    def add_task(self, position: int, tile: str) -> None:
        self._tasks.positions.append(position)
        self._tasks.tiles.append(tile)

    def get_current_task(self) -> Task | None:
        return next(iter(self.listing()), None)

    def complete_current_task(self, count: int = 1) -> None:
        """Remove the first `count` tasks. The caller pays their yields."""
        del self._tasks.positions[:count], self._tasks.tiles[:count]
        self._tasks.progress = 0

    def cancel_task_at(self, index: int) -> None:
        del self._tasks.positions[index], self._tasks.tiles[index]
        if index == 0:
            self._tasks.progress = 0

    def clear(self) -> None:
        self.complete_current_task(len(self))

    def seconds_left(self) -> int:
        """Estimate the time to dig the whole queue, assuming that the pick does not break."""
        seconds = picks.tile_seconds(self._game, picks.in_hand(self._game))
        return max(0, sum(map(seconds.__getitem__, self._tasks.tiles)) - self._tasks.progress)

    def listing(self) -> list[Task]:
        tool, seen = picks.in_hand(self._game), terrain.revealed(self._game)
        seconds = picks.tile_seconds(self._game, tool)
        tasks = []
        for index, position in enumerate(self._tasks.positions):
            tile = self._tasks.tiles[index]
            visible = seen >> position & 1
            tasks.append(
                Task(
                    type="clear" if tile == RUBBLE else "dig",
                    position=coordinates(position),
                    material_id=tile if visible else None,
                    tool_id=tool,
                    progress=0 if index else self._tasks.progress,
                    duration=seconds[tile] if visible else None,
                )
            )
        return tasks
