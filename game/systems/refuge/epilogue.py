"""What is settled as a line ends: who is saved, and which ending it has."""

from game.content.refuge import EMPTIED, SCATTERED, SEALED
from game.core import Game


def write(game: Game) -> None:
    run, refuge = game.run, game.save.refuge
    run.souls_saved = refuge.souls
    if refuge.is_sealed:
        run.ending = SEALED
    else:
        run.ending = SCATTERED if game.save.village.population else EMPTIED
