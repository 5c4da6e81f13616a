"""Buildings and machines."""

from bot.routes import Route
from bot.routes.quoted import Quoted
from game.core import Game
from game.lookup import resolve
from game.systems.stores import goods
from game.systems.works import building


class OpenBuilding(Route):
    building: str


class PutUp(Quoted):
    building: str
    offer_at = 1

    def terms(self, game: Game) -> object:
        key = resolve(self.building, game.content.buildings)
        return building.standing(game, key), building.price(game, key)


class FillTank(Quoted):
    building: str | None = None
    """All that are switched on, unless one is named."""
    offer_at = 1

    def terms(self, game: Game) -> object:
        """What the tanks have room for, and how much of that the stores lack."""
        keys = [
            key
            for key, machine in game.save.machines.items()
            if (key == self.building if self.building else machine.on)
        ]
        price = building.refill_price(game, keys)
        return price, goods.lacking(game, price)


class SwitchMachine(Route):
    building: str
    on: bool
