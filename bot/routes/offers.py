"""What each kind of confirmation is offered for, as a mark short enough for a custom id."""

from collections.abc import Callable
from zlib import crc32

from bot.routes.line import occasion
from game.core import Game
from game.systems.digger.death import line_is_at_stake

Offer = Callable[[Game], str]


def new_run(game: Game) -> str:
    return _mark(game, line_is_at_stake(game))


def request(game: Game) -> str:
    return _mark(game, game.save.council.request, game.save.council.request_day)


def trade(game: Game) -> str:
    return _mark(game, game.run.days_survived // game.rules.scout.every_days)


def chamber(game: Game) -> str:
    hollow = game.save.hollow
    return _mark(game, hollow.trips, hollow.expedition and hollow.expedition.chambers)


def ritual(game: Game) -> str:
    return _mark(game, game.run.astrolabe_uses)


def _mark(game: Game, *details: object) -> str:
    return f"{crc32(repr((occasion(game), details)).encode()):x}"
