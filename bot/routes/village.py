"""Dealings with the village."""

from bot.routes import Route


class AnswerRequest(Route):
    offer: str
    fulfil: bool


class Trade(Route):
    offer: str
    visit: int
    lot: int
