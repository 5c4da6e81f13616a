"""What is settled as a line ends: who is saved, its ending, and what it leaves to the next."""

from game.content.refuge import EMPTIED, SCATTERED, SEALED
from game.core import Game
from game.systems.mine import rooms


def write(game: Game) -> None:
    run, refuge = game.run, game.save.refuge
    run.souls_saved = refuge.souls
    if refuge.is_sealed:
        run.ending = SEALED
        rooms.pass_on(game)
    else:
        run.ending = SCATTERED if game.save.village.population else EMPTIED


def choices(game: Game) -> list[str]:
    """The last choice, while it is open. The last page lies at the Floor."""
    is_open = game.run.ending == SEALED and rooms.has_every_page(game)
    return [key for key, ending in game.content.endings.items() if is_open and ending.choice]
