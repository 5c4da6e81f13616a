"""Buttons for the life of a line: its clock, its calling and its heirs."""

from bot.routes import Route
from bot.routes.quoted import Quoted, occasion
from game.core import Game
from game.systems.digger import graves, heirs, legacies


class Pause(Route):
    pass


class Resume(Route):
    pass


class SkipTutorial(Route):
    pass


class _AtATurningPoint(Quoted):
    def terms(self, game: Game) -> str:
        return occasion(game)

    def mark(self, game: Game) -> str:
        """Not hashed: the Carry on button of a death DM from 0.1.0 holds it so."""
        return self.terms(game)


class ChooseCalling(_AtATurningPoint):
    calling: str
    confirmed: bool = False
    offer_at = 1


class CarryOn(_AtATurningPoint):
    calling: str | None = None
    confirmed: bool = False
    by_command: bool = False
    heir: int = 1


class HandOn(Quoted):
    heir: int = 1
    calling: str | None = None

    def terms(self, game: Game) -> object:
        """The legacy's strength only grows, and the price is a share, so neither is held."""
        legacy, landmarks = legacies.earned(game), game.content.callings.values()
        lost = legacies.left_out(game, legacy)
        standing = [one.landmark in game.save.machines for one in landmarks if self.calling]
        return occasion(game), heirs.ready(game), legacy.id, lost and lost.gen, standing


class ChoosePerk(Quoted):
    perk: str
    offer_at = 1

    def terms(self, game: Game) -> object:
        return occasion(game)


class OpenGravestone(Quoted):
    def terms(self, game: Game) -> object:
        return [
            (stone.gen, graves.recoverable(game, stone)) for stone in game.save.gravestones[-1:]
        ]
