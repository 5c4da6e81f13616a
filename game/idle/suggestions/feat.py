"""When the panel proposes the feat: to put off a death, or before one would go to waste."""

from game.core import Game
from game.idle import try_move
from game.idle.moves import Move, Suggestion, Verb
from game.systems.digger import feats


def before_it_is_lost(game: Game) -> Suggestion | None:
    """Only at the last, so that a player who thinks can pick a better day. Never if it harms."""
    if not feats.is_full(game) or feats.seconds_to_next(game) > game.rules.feats.urged_seconds:
        return None
    if not (ready := feats.usable(game)):
        return None
    move, cost = Move(Verb.FEAT, ready[0]), ready[1].costs
    if gain := try_move.time_gained(game, move):
        seconds = gain.seconds if gain.seconds >= try_move.MIN_SHOWN_SECONDS else 0
        return Suggestion(move, cost, seconds, gain.at_least) if gain.seconds >= 0 else None
    after = try_move.forecast_after(game, feats.perform)
    return Suggestion(move, cost) if after and after.death_at is None else None
