"""The sealed rooms: each holds a page of the story, and relics of which the line keeps one."""

from game import dawns
from game.content import Content
from game.content.relics import OFFERED
from game.core import Game
from game.draws import shuffled
from game.grid import STRATUM_ROWS
from game.refusals import Reason, Refusal
from game.state.events import Happened
from game.systems import unlocks

_NEW_IN_AN_OFFER = 2


def number(content: Content, room: str) -> int:
    """From one, which is also the number of its stratum."""
    return list(content.strata).index(room)


def depth(content: Content, room: str) -> int:
    return number(content, room) * STRATUM_ROWS + content.rooms[room].metres


def next_sealed(game: Game) -> str | None:
    """They open from the top down, so the pages are read in order."""
    return next((key for key in game.content.rooms if key not in game.save.relics.offers), None)


def is_reached(game: Game, room: str) -> bool:
    return game.run.depth_reached >= depth(game.content, room)


def seconds_stuck(game: Game, room: str) -> int:
    """Until its door will give."""
    return max(0, dawns.seconds_to_day(game, game.content.rooms[room].first_day))


def ready(game: Game) -> str | None:
    """The room that could be opened now."""
    room = next_sealed(game)
    return room if room and is_reached(game, room) and not seconds_stuck(game, room) else None


def waiting(game: Game) -> list[str]:
    """The open rooms in which no relic has been chosen. They wait for ever."""
    relics = game.save.relics
    return [room for room, offer in relics.offers.items() if offer and room not in relics.kept]


def offering(game: Game, relic: str) -> str | None:
    """The room from which that relic could still be kept."""
    return next((room for room in waiting(game) if relic in game.save.relics.offers[room]), None)


def has_every_page(game: Game) -> bool:
    """In this line."""
    return next_sealed(game) is None


def pool(game: Game) -> list[str]:
    """All that this player's rooms may hold."""
    relics = game.content.relics.items()
    return [key for key, one in relics if not one.deed or unlocks.are_met(game, [one.deed])]


def open_room(game: Game, room: str) -> str:
    game.require_started()
    if room != ready(game):
        raise Refusal(Reason.NO_ROOM)
    relics, profile = game.save.relics, game.profile
    heirloom = "" if relics.offers else profile.heirloom
    if heirloom:
        relics.heirloom, profile.heirloom = heirloom, ""
    offer = relics.offers[room] = [*filter(None, [heirloom]), *_drawn(game, room)]
    profile.relics_found += [key for key in offer if key not in profile.relics_found]
    if room not in profile.pages_found:
        profile.pages_found.append(room)
    game.emit(Happened.ROOM_OPENED, room)
    return room


def _drawn(game: Game, room: str) -> list[str]:
    """By the terrain's seed, so newcomers on one Harrow meet the same. Most are new, if any are."""
    relics, place = game.save.relics, number(game.content, room)
    met = {relics.heirloom, *(key for offer in relics.offers.values() for key in offer)}
    suited = [key for key in pool(game) if key not in met and game.content.relics[key].suits(place)]
    order = shuffled(game.save.seeds.terrain, f"room:{room}", suited)
    new = [key for key in order if key not in game.profile.relics_found][:_NEW_IN_AN_OFFER]
    others = [key for key in order if key not in new][: OFFERED - len(new)]
    return [key for key in order if key in new or key in others]


def keep(game: Game, relic: str) -> str:
    """For the whole line. The others stay in the room."""
    game.require_started()
    if (room := offering(game, relic)) is None:
        raise Refusal(Reason.NO_RELIC)
    game.save.relics.kept[room] = relic
    game.refresh_modifiers()
    game.emit(Happened.RELIC_KEPT, relic)
    return relic


def pass_on(game: Game, relic: str | None = None) -> str | None:
    """A sealed line leaves one of its relics, by default the last, in the next line's first room.

    It lies there beside the usual three, and keeping it takes the place of keeping one of them.
    """
    kept = list(game.save.relics.kept.values())
    if relic is not None and relic not in kept:
        raise Refusal(Reason.NO_RELIC)
    if not kept:
        return None
    game.profile.heirloom = relic or kept[-1]
    return game.profile.heirloom
