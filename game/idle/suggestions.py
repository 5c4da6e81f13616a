"""The panel's two suggestions: one to last and one to grow. Either may be None."""

from game.core import Game
from game.idle.moves import Move, Suggestion, Verb
from game.state.sections import DEEPER
from game.systems import building, goods, hands, walls


def suggest(game: Game) -> tuple[Suggestion | None, Suggestion | None]:
    """For a run whose clock is going."""
    return _to_last(game), _to_grow(game)


def _to_last(game: Game) -> Suggestion | None:
    front = walls.weakest_front(game)
    material = walls.best_material(game, front)
    if material is None:
        return None
    blocks = min(game.save.inventory[material], walls.room_for(game, front, material))
    seconds = walls.seconds_bought(game, front, material, blocks)
    move = Move(Verb.WALL, material, blocks)
    return Suggestion(move, {material: blocks}, seconds) if blocks else None


def _to_grow(game: Game) -> Suggestion | None:
    for key in game.content.buildings:
        cost = building.price(game, key)
        if building.can_add(game, key) and not goods.lacking(game, cost):
            return Suggestion(Move(Verb.BUILD, key), cost)
    return Suggestion(Move(Verb.DIG, DEEPER, hands.shifts(game)))
