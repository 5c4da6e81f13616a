"""Ending a run on purpose by sealing the refuge, the shelter for villagers below the mine.

The player may then choose one of the story's endings, and a relic (a permanent modifier) to
leave to the next run.
"""

from game.core import Game
from game.refusals import Reason, Refusal
from game.state.run import Cause
from game.systems.digger import death, records
from game.systems.mine import rooms
from game.systems.refuge import door


def can_seal(game: Game) -> bool:
    return bool(game.save.refuge.souls) and not death.line_has_ended(game)


def seal(game: Game) -> None:
    """Seal the refuge and end the run. After a death, this is the alternative to an heir."""
    if death.line_has_ended(game):
        raise Refusal(Reason.LINE_ENDED)
    if not game.run.is_dead:
        game.require_started()
    if not game.save.refuge.souls:
        raise Refusal(Reason.NOBODY_BELOW)
    door.shut(game)
    if game.run.is_dead:
        death.set_ending(game)
        records.amend_score(game)
    else:
        death.on_player_died(game, Cause.SEALED)


def choose(game: Game, ending: str) -> None:
    if ending not in death.ending_choices(game):
        raise Refusal(Reason.NO_LAST_CHOICE)
    game.run.ending = ending
    records.flush_lifetime_stats(game)


def leave_relic(game: Game, relic: str) -> None:
    """Change which relic passes to the next run. Sealing has already set the one chosen last."""
    if not game.save.refuge.is_sealed:
        raise Refusal(Reason.NO_LAST_CHOICE)
    rooms.leave_heirloom(game, relic)
