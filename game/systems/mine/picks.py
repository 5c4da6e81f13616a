"""The digger's pickaxes. The best one owned is always in use, and bare hands never break."""

from functools import lru_cache

from game.content import HANDS, Content
from game.core import Game
from game.grid import STRATUM_ROWS
from game.state.digger import RUBBLE
from game.state.events import EventKind
from game.units import WHOLE, scaled


def in_hand(game: Game) -> str:
    owned = game.save.picks
    for key in reversed(game.content.picks):
        if key in owned:
            return key
    return HANDS


def tier(game: Game) -> int:
    """Return the tier of the pick in use. Each tier can dig one more layer of the mine."""
    return game.content.picks[in_hand(game)].tier


def add(game: Game, key: str, count: int) -> None:
    # The save has no count of picks, only the tiles that each kind can still dig.
    tiles_each = max(1, scaled(game.content.picks[key].durability, game.mods.pick_life))
    game.save.picks[key] = game.save.picks.get(key, 0) + tiles_each * count


def wear_down(game: Game, key: str, tiles: int, seconds_ago: int) -> None:
    """Use up `tiles` of a pick's life. If it breaks, the event is dated `seconds_ago`."""
    owned = game.save.picks
    if key in owned:
        owned[key] -= tiles
        if not owned[key]:
            del owned[key]
            game.emit(EventKind.PICK_BROKE, key, seconds_ago=seconds_ago)


def can_reach(game: Game, depth: int) -> bool:
    return depth // STRATUM_ROWS <= tier(game)


def tile_seconds(game: Game, key: str) -> dict[str, int]:
    """Return the seconds that each kind of tile takes to dig with the pick `key`."""
    return _tile_seconds(game.content, game.content.picks[key].speed * game.mods.dig_speed)


@lru_cache(maxsize=512)
def _tile_seconds(content: Content, speed: int) -> dict[str, int]:
    """A `speed` of 1,000,000 is bare hands. The result is cached, so it must not be changed."""
    by_hand = {key: material.dig_seconds for key, material in content.materials.items()}
    by_hand |= {key: discovery.dig_seconds for key, discovery in content.discoveries.items()}
    by_hand[RUBBLE] = content.rules.digging.rubble_seconds
    return {key: max(1, seconds * WHOLE**2 // speed) for key, seconds in by_hand.items()}
