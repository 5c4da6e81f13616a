"""Dealings with the village."""

from bot.routes import Route
from bot.routes.quoted import Quoted, occasion
from game.core import Game
from game.systems.people import scout, tales


class HearTale(Route):
    pass


class AnswerTale(Quoted):
    answer: str

    def terms(self, game: Game) -> object:
        chosen = tales.answers(game).get(self.answer)
        offered = chosen and tales.terms(game, chosen)
        price = offered and (offered.costs, offered.takes, offered.deal.shifts)
        return occasion(game), game.save.council.asked_day, price


class Trade(Quoted):
    visit: int
    lot: int

    def terms(self, game: Game) -> object:
        lot = [(each.takes, each.gives) for each in scout.offers(game) if each.number == self.lot]
        return occasion(game), scout.visit(game), lot
