"""What a turn adds to the all-time boards."""

from collections.abc import Iterable

from db.boards import Best, Board, BoardPage
from game.core import Game
from game.state.profile import Score
from game.systems.digger import records


def new_bests(scores: Iterable[Score], before: Score | None) -> list[Best]:
    """Only what moved since `before`, which is on the boards already. Most turns move nothing."""
    found = []
    for score in scores:
        known = _marks(before) if before and before.run_uuid == score.run_uuid else {}
        found += [
            Best(score.pace, board, challenge, *mark, score.run_uuid, score.name, score.gen)
            for board, mark in _marks(score).items()
            if mark[0] and mark != known.get(board)
            for challenge in ("", *score.challenges)
        ]
        before = score
    return found


def all_bests(game: Game) -> list[Best]:
    """Of the present run, and of the earlier ones that the profile keeps."""
    return new_bests([*game.profile.top_runs, records.standing(game)], None)


def has_outgrown(game: Game, found: BoardPage) -> bool:
    """Whether a run, caught up, has done better than its player's row on that board says."""
    ranking, score = found.ranking, records.standing(game)
    counts = ranking.pace == score.pace and ranking.challenge in ("", *score.challenges)
    return counts and _marks(score)[Board(ranking.board)][0] > (found.own.value if found.own else 0)


def _marks(score: Score) -> dict[Board, tuple[int, int]]:
    """The value and the tiebreak on each board."""
    return {
        Board.DAYS: (score.days, 0),
        Board.DEPTH: (score.depth, score.depth_day),
        Board.FIRST_DIGGER: (score.first_digger_days, 0),
        Board.TILES: (score.blocks, 0),
        Board.DISCOVERIES: (score.discoveries, 0),
        Board.SOULS: (score.peak_souls, 0),
        Board.SAVED: (score.souls_saved, 0),
    }
