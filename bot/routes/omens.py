"""An omen's own deal."""

from bot.routes.quoted import Quoted, occasion
from game.core import Game
from game.idle.moves import Move, Verb
from game.systems.omens import trials


class MakeOffering(Quoted):
    omen: str

    def terms(self, game: Game) -> object:
        trial, offered = game.save.omens.trial, trials.open_offering(game)
        price = offered and (offered.costs, offered.deal.shifts)
        return occasion(game), trial and (trial.id, trial.day), price

    def to_last(self) -> Move:
        return Move(Verb.OFFER, self.omen)
