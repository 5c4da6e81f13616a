"""The sealed rooms."""

from bot.routes import Route
from bot.routes.quoted import Quoted
from game.core import Game
from game.systems.mine import rooms


class OpenRoom(Route):
    room: str


class ReadPage(Route):
    room: str


class SeeOffer(Route):
    room: str


class KeepRelic(Quoted):
    relic: str

    def terms(self, game: Game) -> object:
        return game.run.run_uuid, rooms.offering(game, self.relic)
