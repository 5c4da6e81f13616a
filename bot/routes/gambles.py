"""Black Hollow and the Astrolabe."""

from bot.routes.quoted import Quoted, occasion
from game.core import Game
from game.systems.mine import ritual


class _Step(Quoted):
    def terms(self, game: Game) -> object:
        hollow = game.save.hollow
        return occasion(game), (hollow.trips, hollow.expedition and hollow.expedition.chambers)


class EnterHollow(_Step):
    pass


class TakeDoor(_Step):
    door: str


class LeaveHollow(_Step):
    pass


class HoldRitual(Quoted):
    def terms(self, game: Game) -> object:
        return occasion(game), game.run.astrolabe_uses, ritual.price(game)
