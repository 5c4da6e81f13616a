"""The sealed rooms in the mine. Each has a page of the story, and offers a choice of relics.

A relic is a lasting effect with a drawback. The player keeps one from each room for the rest of the
run. A room has the id of its stratum (a band of rows in the mine).
"""

from game.content import Content
from game.content.story import RELICS_OFFERED
from game.core import Game
from game.grid import STRATUM_ROWS
from game.refusals import Reason, Refusal
from game.seeded_random import shuffled
from game.state.events import EventKind
from game.systems import unlocks

_UNSEEN_PER_OFFER = 2  # If possible, at least this many relics in a room are new to the player.


def stratum_index(content: Content, room: str) -> int:
    return list(content.strata).index(room)


def depth(content: Content, room: str) -> int:
    """Return the room's depth in metres, which are rows of the mine."""
    return stratum_index(content, room) * STRATUM_ROWS + content.rooms[room].metres


def next_sealed(game: Game) -> str | None:
    """Return the topmost unopened room. Rooms open in order, so the story is read in order."""
    return next((key for key in game.content.rooms if key not in game.save.relics.offers), None)


def is_reached(game: Game, room: str) -> bool:
    return game.run.depth_reached >= depth(game.content, room)


def seconds_to_wait(game: Game, room: str) -> int:
    """Return the time until the first day on which the room can be opened."""
    return max(0, game.seconds_to_day(game.content.rooms[room].first_day))


def openable_room(game: Game) -> str | None:
    room = next_sealed(game)
    return room if room and is_reached(game, room) and not seconds_to_wait(game, room) else None


def awaiting_choice(game: Game) -> list[str]:
    """Return the opened rooms in which no relic has been chosen. The choice never expires."""
    relics = game.save.relics
    return [room for room, offer in relics.offers.items() if offer and room not in relics.kept]


def room_offering(game: Game, relic: str) -> str | None:
    offers = game.save.relics.offers
    return next((room for room in awaiting_choice(game) if relic in offers[room]), None)


def all_opened(game: Game) -> bool:
    return next_sealed(game) is None


def unlocked_relics(game: Game) -> list[str]:
    relics = game.content.relics
    return [key for key, relic in relics.items() if unlocks.is_met(game, relic.unlocked_by)]


def open_room(game: Game, room: str) -> str:
    """Open the next room and draw its relics. A run's first room also offers any heirloom."""
    game.require_started()
    if room != openable_room(game):
        raise Refusal(Reason.NO_ROOM)
    relics, profile = game.save.relics, game.profile
    heirloom = "" if relics.offers else profile.heirloom
    if heirloom:
        relics.heirloom, profile.heirloom = heirloom, ""
    offer = relics.offers[room] = ([heirloom] if heirloom else []) + _draw_relics(game, room)
    profile.relics_found += [key for key in offer if key not in profile.relics_found]
    if room not in profile.pages_found:
        profile.pages_found.append(room)
    game.emit(EventKind.ROOM_OPENED, room)
    return room


def _draw_relics(game: Game, room: str) -> list[str]:
    relics, number = game.save.relics, stratum_index(game.content, room)  # Stratum 0 has no room.
    offered = {relics.heirloom, *(key for offer in relics.offers.values() for key in offer)}
    unlocked = [key for key in unlocked_relics(game) if key not in offered]
    suited = [key for key in unlocked if game.content.relics[key].can_be_in_room(number)]
    # The terrain's seed decides, so new players on the same map are offered the same relics.
    order = shuffled(game.save.seeds.terrain, f"room:{room}", suited)
    new = [key for key in order if key not in game.profile.relics_found][:_UNSEEN_PER_OFFER]
    others = [key for key in order if key not in new][: RELICS_OFFERED - len(new)]
    return [key for key in order if key in new or key in others]


def keep(game: Game, relic: str) -> str:
    """Choose a relic from an opened room, which gives up the others there."""
    game.require_started()
    if (room := room_offering(game, relic)) is None:
        raise Refusal(Reason.NO_RELIC)
    game.save.relics.kept[room] = relic
    game.refresh_modifiers()
    game.emit(EventKind.RELIC_KEPT, relic)
    return relic


def leave_heirloom(game: Game, relic: str | None = None) -> str | None:
    """Leave a kept relic (by default the last) as an extra choice in the next run's first room."""
    kept = list(game.save.relics.kept.values())
    if relic is not None and relic not in kept:
        raise Refusal(Reason.NO_RELIC)
    if not kept:
        return None
    game.profile.heirloom = relic or kept[-1]
    return game.profile.heirloom
