"""What is still to be chosen once the door is sealed, and the codex."""

from bot.routes import Route
from bot.routes.quoted import Quoted, occasion
from game.core import Game


class ChooseEnding(Quoted):
    ending: str

    def terms(self, game: Game) -> object:
        return occasion(game), game.run.ending


class PassOn(Quoted):
    relic: str

    def terms(self, game: Game) -> object:
        return occasion(game)


class CodexPage(Route):
    chapter: str = ""
    """None is the contents."""


class Reread(Route):
    ending: str
