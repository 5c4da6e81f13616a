"""Setting up a new run. The fields are those of `places.NewRun`."""

from typing import Annotated

from pydantic import Field

from bot.routes import Route
from bot.routes.quoted import Quoted, occasion
from game.core import Game
from game.lifecycle.harrow import CHALLENGE_SETS, TERRAINS
from game.systems.digger.death import line_is_at_stake

Terrain = Annotated[int, Field(ge=0, lt=TERRAINS)]
Dared = Annotated[int, Field(ge=0, lt=CHALLENGE_SETS)]


class Dare(Route):
    calling: str
    terrain: Terrain | None
    picks: tuple[str, ...] = ()


class StartRun(Quoted):
    calling: str
    dared: Dared
    terrain: Terrain | None

    def terms(self, game: Game) -> object:
        return occasion(game), (line_is_at_stake(game),)
