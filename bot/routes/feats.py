"""The calling's feat."""

from bot.routes import Route
from bot.routes.quoted import Quoted, occasion
from game.core import Game
from game.idle.moves import Move, Verb
from game.systems.digger import feats


class FeatPage(Route):
    pass


class PerformFeat(Quoted):
    def terms(self, game: Game) -> object:
        key, training = feats.own(game), game.save.training
        price = key and feats.terms(game, key)[0].costs
        return occasion(game), key, training.feats_spent, price

    def to_last(self) -> Move:
        return Move(Verb.FEAT)
