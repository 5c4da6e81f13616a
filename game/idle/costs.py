"""How much closer a move brings the end, so that a costly one can say so first."""

from dataclasses import dataclass, replace

from game.core import Game
from game.idle import forecast, foresight, moves
from game.idle.moves import Suggestion, Verb
from game.state.sections import Forecast, Upshot


def of_advice(game: Game, idea: Suggestion) -> int:
    """The seconds that a suggestion would cost, if that is enough to be asked about. Else zero.

    To keep the panel cheap, only the likely causes are tried: a surge, or goods that the villagers
    would have raised as wall. A cost with any other cause is found when the move is made.
    """
    move, orders = idea.move, game.save.standing_orders
    if idea.seconds or move.verb is Verb.WALL:
        return 0
    turns_the_queue = move.verb is Verb.DIG and move.subject != game.save.tasks.goal
    starves_the_wall = turns_the_queue or any(good in orders.materials for good in idea.cost)
    if not ((orders.unlocked and starves_the_wall) or moves.draws_a_surge(game, move)):
        return 0
    lost = foresight.seconds_lost(game, foresight.after_moves(game, move))
    return lost if lost > game.rules.advice.costly_seconds else 0


@dataclass(frozen=True, slots=True)
class Loss:
    seconds: int
    after: Forecast
    at_least: bool  # the end was out of sight before
    at_worst: bool  # the action is a gamble, and this is its worse outcome


class Baseline:
    """Made before an action. It runs a forecast of its own only for a gamble or a far-off end."""

    def __init__(self, game: Game) -> None:
        run, ahead = game.run, game.save.forecast
        self._forecast, self._upshots = ahead, [*game.save.council.upshots]
        self._run_uuid = None if run.is_dead or run.tutorial_clock_frozen else run.run_uuid
        # An old forecast sees less far than a new one, so it may miss a death that was coming.
        sees_less = ahead.death_at is None and ahead.made_at < game.save.clock.seconds
        self._unchanged = forecast.copy_of(game) if sees_less else None

    def loss(self, game: Game) -> Loss | None:
        """Call it once, after the action and its forecast.

        None if the clock had not started, if the digger was or is dead, or if the run is a new one.
        """
        if game.run.is_dead or game.run.run_uuid != self._run_uuid:
            return None
        outcomes = self._either_way(game)
        after = min(outcomes or [game.save.forecast], key=lambda f: f.death_at or f.horizon)
        if after.death_at is None:
            return None
        before = forecast.run_ahead(self._unchanged) if self._unchanged else self._forecast
        change = foresight.change(before, after)
        return Loss(-change.seconds, after, change.at_least, bool(outcomes))

    def _either_way(self, game: Game) -> list[Forecast]:
        """Each outcome of a tale's gamble. A question must not give away which was drawn."""
        for upshot in game.save.council.upshots:
            count = len(game.content.answers[upshot.answer].later)
            if count > 1 and upshot not in self._upshots:
                return [_with_outcome(game, upshot, outcome) for outcome in range(count)]
        return []


def _with_outcome(game: Game, upshot: Upshot, outcome: int) -> Forecast:
    copy = forecast.copy_of(game)
    upshots = copy.save.council.upshots
    upshots[upshots.index(upshot)] = replace(upshot, outcome=outcome)
    return forecast.run_ahead(copy)
