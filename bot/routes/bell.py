"""The bell."""

from bot.routes import Route


class AnswerBell(Route):
    """Its price is always one shift, so it needs no quote."""

    bell: int


class SetBell(Route):
    on: bool


class RunOn(Route):
    """Give up what is left of a hold."""
