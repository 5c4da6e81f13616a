"""The refuge's buttons. Each says whether it was on the panel, where its answer is then shown."""

from bot.routes import Route
from bot.routes.quoted import Quoted, occasion
from game.core import Game
from game.systems.refuge import halls


class RefugePage(Route):
    pass


class CutHall(Quoted):
    on_panel: bool = False

    def terms(self, game: Game) -> object:
        return occasion(game), halls.begun(game), halls.price(game).hp


class SendDown(Quoted):
    on: bool = True
    on_panel: bool = False

    def terms(self, game: Game) -> object:
        return occasion(game)


class SealAtBreach(Quoted):
    on: bool = True
    on_panel: bool = False

    def terms(self, game: Game) -> object:
        return occasion(game)


class AskToSeal(Route):
    pass


class SealDoor(Quoted):
    def terms(self, game: Game) -> object:
        return occasion(game), game.save.refuge.souls
