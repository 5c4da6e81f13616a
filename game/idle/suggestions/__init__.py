"""The two suggestions of /status: a move to survive longer ("to last") and a move to grow.

Moves are proposed from what the player can see, and the simulator judges those that are meant to
put off a death. A suggestion that is followed at once is never refused.
"""

from game.core import Game
from game.idle import try_move
from game.idle.moves import THE_FIRES, THE_WALL, Suggestion, Verb
from game.idle.suggestions import blocks, danger, goals, growing, lasting, remedies
from game.systems.digger import gathering


def suggest(game: Game) -> tuple[Suggestion | None, Suggestion | None]:
    """Return the moves to last and to grow. The saved forecast must reflect the last action."""
    if not game.is_ticking:
        return None, None
    errands = goals.next_errands(game)
    to_last = lasting.to_last(game, errands)
    if to_last and _backfires(game, to_last):
        to_last = None
    steps = (s for s in growing.steps(game, errands) if s and not _ends_in_the_wall(game, s))
    compatible = (s for s in steps if not (to_last and _clash(game, to_last, s)))
    return to_last, next((s for s in compatible if not _backfires(game, s)), None)


def rescue(game: Game) -> Suggestion | None:
    """Return the single move that best delays the death, for a warning to offer, if any."""
    return lasting.rescue(game, goals.next_errands(game)) if game.is_ticking else None


def _backfires(game: Game, step: Suggestion) -> bool:
    """Whether the move is defensive yet hastens the death. Known safe ones are not simulated."""
    move = step.move
    is_safe = move.verb is Verb.WALL and blocks.displaces_nothing(game, move.subject, move.amount)
    return not (step.seconds or is_safe) and try_move.only_loses_time(game, move)


def _ends_in_the_wall(game: Game, step: Suggestion) -> bool:
    """Whether goods gathered for a building would soon be needed for the wall instead."""
    is_for_building = step.towards == THE_FIRES or step.towards in game.content.buildings
    if step.move.verb is not Verb.GATHER or not is_for_building:
        return False
    if not (danger.is_breach_forecast(game) and danger.is_death_near(game)):
        return False
    good = game.content.forage[step.move.subject].gives
    stock = game.save.inventory.get(good, 0)
    stock += step.move.amount * gathering.shift_yield(game, step.move.subject)
    min_gain = game.rules.advice.min_gain_seconds
    return any(remedy.hope >= min_gain for remedy in remedies.raising(game, {good: stock}))


def _clash(game: Game, to_last: Suggestion, to_grow: Suggestion) -> bool:
    """Whether the moves repeat each other, both set the dig queue, or compete for a good."""
    last, grow = to_last.move, to_grow.move
    if last.verb is grow.verb and (last.verb is Verb.DIG or last.subject == grow.subject):
        return True
    stock = game.save.inventory
    if any(n + to_grow.cost.get(good, 0) > stock.get(good, n) for good, n in to_last.cost.items()):
        return True
    brings = game.content.forage[grow.subject].gives if grow.verb is Verb.GATHER else grow.subject
    return last.verb is Verb.WALL and brings == last.subject and to_grow.towards != THE_WALL
