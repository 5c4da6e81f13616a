"""The scores that a turn writes to the leaderboards, which keep each player's best.

A turn is one transaction on a run (a playthrough). All-time boards rank one figure of a run each.
A season is a month (YYYYMM), scored by omens (timed events in a run) and watches (shifts at the
server's fortress). A race compares runs on the same Harrow (a shared map seed) on fixed game days.
`pace` is the game's speed, in game seconds per real second. Each pace has its own boards.
"""

from collections.abc import Callable, Iterable
from typing import assert_never

from bot import months
from bot.clock import DAY_MS, Clock, Millis
from db import boards, holds, seasons
from db.boards import Best, Board, BoardPage, Contest
from db.database import Database
from db.seasons import OmenScore
from db.writer import Statement
from game import seasons as season_rules
from game.content import Content
from game.core import Game
from game.hold.watches import season_share
from game.lifecycle import harrow
from game.seasons import SeasonScore
from game.state.events import Event, EventKind
from game.state.profile import Score
from game.systems.digger import records

RACES_KEPT_MS = 365 * DAY_MS


def value_and_tiebreak(board: Board, score: Score) -> tuple[int, int]:
    """Return what a run scores on a board. A lower tiebreak wins, and a value of 0 is unranked."""
    match board:
        case Board.DAYS:
            return score.days, 0
        case Board.DEPTH:
            return score.depth, score.depth_day
        case Board.FIRST_DIGGER:
            return score.first_digger_days, 0
        case Board.TILES:
            return score.blocks, 0
        case Board.DISCOVERIES:
            return score.discoveries, 0
        case Board.SOULS:
            return score.peak_souls, 0
        case Board.SAVED:
            return score.souls_saved, 0
    assert_never(board)


def changed_bests(scores: Iterable[Score], before: Score | None) -> list[Best]:
    """Return possible all-time bests: the figures that changed since the run's previous score."""
    bests = []
    for score in scores:
        previous = before if before and before.run_uuid == score.run_uuid else None
        for board in Board if score != previous else ():
            entry = value_and_tiebreak(board, score)
            if entry[0] and not (previous and entry == value_and_tiebreak(board, previous)):
                bests += [
                    Best(score.pace, board, key, *entry, score.run_uuid, score.name, score.gen)
                    for key in ("", *score.challenges)  # "" is the ranking of all runs.
                ]
        before = score
    return bests


def all_time_bests(game: Game) -> list[Best]:
    return changed_bests([*game.profile.top_runs, records.score_of(game)], None)


def has_outgrown(game: Game, page: BoardPage) -> bool:
    """Whether the run now scores more than its player's stored row on this all-time board."""
    ranking, score = page.ranking, records.score_of(game)
    is_eligible = ranking.pace == score.pace and ranking.challenge in ("", *score.challenges)
    value, _ = value_and_tiebreak(Board(ranking.board), score)
    return is_eligible and value > (page.own.value if page.own else 0)


def race_key(code: str, day: int) -> str:
    return f"{code} day {day}"


def race_bests(game: Game) -> list[Best]:
    """Return a row for each race day that the run has passed: its depth then, and tiles dug."""
    pace, code = game.save.clock.pace, harrow.code(game)
    return [
        _best(game, pace, Contest.RACE, race_key(code, day), depth, -tiles)  # More tiles win.
        for day, depth, tiles in season_rules.laps(game)
    ]


def _best(game: Game, pace: int, board: Contest, key: str, value: int, tiebreak: int) -> Best:
    run = game.run
    return Best(pace, board, key, value, tiebreak, run.run_uuid, run.villager_name, run.generation)


async def season_score(
    db: Database,
    content: Content,
    user_id: int,
    season: int,
    pace: int,
    new_omens: Iterable[OmenScore] = (),
    new_watches: int = 0,
) -> SeasonScore:
    """Compute a player's season score from stored rows, plus any that are not yet committed."""
    omens = [*await seasons.omen_scores(db, user_id), *new_omens]
    counted = [(o.omen, o.score) for o in omens if (o.season, o.pace) == (season, pace)]
    watches = await holds.watches_in_season(db, user_id, season) + new_watches
    return season_rules.score(content.rules.seasons, counted, season_share(content, watches))


class ContestScores:
    """Collects season and race results during a turn, since its action may replace the run."""

    def __init__(self, user_id: int, game: Game) -> None:
        self._user_id, self._game = user_id, game
        # Race days up to this one are done. An update may have added some, so it resets this to 0.
        self._day = game.run.days_survived if game.save.rules_version == game.content.version else 0
        self._watches_before = game.profile.watches.stood
        self._omens: list[tuple[OmenScore, Millis]] = []  # `statements` fills in `season` by time.
        self._race_bests: list[Best] = []

    def collect(self, events: Iterable[Event], time_of: Callable[[Event], Millis]) -> None:
        game = self._game
        run, pace = game.run, game.save.clock.pace
        for event in events:
            if event.kind is EventKind.OMEN_ENDED:
                omen = OmenScore(run.run_uuid, event.day, 0, pace, event.subject, event.amount)
                self._omens.append((omen, time_of(event)))
        if any(self._day < day <= run.days_survived for day in game.rules.seasons.race_days):
            self._race_bests += race_bests(game)
        self._day = run.days_survived

    async def statements(self, db: Database, clock: Clock, now: Millis) -> list[Statement]:
        """Return the writes for what was collected. An omen or a watch also prunes old results."""
        user_id, game = self._user_id, self._game
        writes = [boards.record_best(user_id, now, best) for best in self._race_bests]
        new_watches = game.profile.watches.stood - self._watches_before
        if not (self._omens or new_watches):  # Most turns end here, without reading anything.
            return writes
        stored = {(omen.run_uuid, omen.day) for omen in await seasons.omen_scores(db, user_id)}
        new_omens = {
            omen._replace(season=months.season_at(clock.unix(at))): at
            for omen, at in self._omens
            if (omen.run_uuid, omen.day) not in stored
        }
        writes += [seasons.add_omen_score(user_id, omen) for omen in new_omens]
        this_season = months.season_at(clock.unix(now))
        changed_at = {(omen.season, omen.pace): at for omen, at in new_omens.items()}
        if new_watches:
            changed_at[this_season, game.save.clock.pace] = now
        for (season, pace), at in changed_at.items():
            watches = new_watches if season == this_season else 0
            score = await season_score(db, game.content, user_id, season, pace, new_omens, watches)
            if score.points:
                entry = score.points, -score.best_omen  # Negated, since a lower tiebreak wins.
                best = _best(game, pace, Contest.SEASON, str(season), *entry)
                writes.append(boards.record_best(user_id, at, best))
        return writes + seasons.prune(user_id, this_season, now - RACES_KEPT_MS)
