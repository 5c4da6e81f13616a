"""Dealings with the village."""

from bot.routes.quoted import Quoted, occasion
from game.core import Game
from game.systems.people import scout


class AnswerRequest(Quoted):
    fulfil: bool

    def terms(self, game: Game) -> object:
        council = game.save.council
        request = game.content.requests.get(council.request)
        answer = request and (request.fulfil if self.fulfil else request.deny)
        return occasion(game), council.request_day, answer and (answer.takes, answer.gives)


class Trade(Quoted):
    visit: int
    lot: int

    def terms(self, game: Game) -> object:
        lot = [(each.takes, each.gives) for each in scout.offers(game) if each.number == self.lot]
        return occasion(game), scout.visit(game), lot
