"""What a turn enters for the season and for its Harrow's race."""

from collections.abc import Callable, Iterable

from bot import months
from bot.clock import DAY_MS, Clock, Millis
from db import boards, holds, seasons
from db.boards import Best, Contest
from db.database import Database
from db.seasons import Trial
from db.writer import Statement
from game import seasons as rules
from game.content import Content
from game.core import Game
from game.hold.watches import season_share
from game.lifecycle import harrow
from game.seasons import SeasonScore
from game.state.events import Event, Happened

RACES_KEPT = 365 * DAY_MS


def race_key(code: str, day: int) -> str:
    return f"{code} day {day}"


def race_bests(game: Game) -> list[Best]:
    """Where the run stood on each race day that it has passed."""
    pace, code = game.save.clock.pace, harrow.code(game)
    return [
        _best(game, pace, Contest.RACE, race_key(code, day), depth, -tiles)
        for day, depth, tiles in rules.laps(game)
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
    new: Iterable[Trial] = (),
    new_watches: int = 0,
) -> SeasonScore:
    """The new trials and watches are those of a turn that is not yet committed."""
    trials = [*await seasons.trials(db, user_id), *new]
    theirs = [(t.omen, t.score) for t in trials if (t.season, t.pace) == (season, pace)]
    watches = await holds.watches_in_season(db, user_id, season) + new_watches
    return rules.score(content.rules.seasons, theirs, season_share(content, watches))


class Entries:
    """Gathered as the turn goes, since its action may replace the run that earned them."""

    def __init__(self, user_id: int, game: Game) -> None:
        self._user_id, self._game = user_id, game
        # An update may have brought race days that the run has passed already.
        self._day = game.run.days_survived if game.save.rules_version == game.content.version else 0
        self._watches = game.profile.watches.stood
        self._judged: list[tuple[Trial, Millis]] = []
        self._laps: list[Best] = []

    def note(self, events: Iterable[Event], moment_of: Callable[[Event], Millis]) -> None:
        game = self._game
        run, pace = game.run, game.save.clock.pace
        for event in events:
            if event.kind is Happened.TRIAL_JUDGED:
                trial = Trial(run.run_uuid, event.day, 0, pace, event.subject, event.amount)
                self._judged.append((trial, moment_of(event)))
        if any(self._day < day <= run.days_survived for day in game.rules.seasons.race_days):
            self._laps += race_bests(game)
        self._day = run.days_survived

    async def statements(self, db: Database, clock: Clock, now: Millis) -> list[Statement]:
        """Most turns have none, and read nothing."""
        user_id, game = self._user_id, self._game
        writes = [boards.raise_best(user_id, now, lap) for lap in self._laps]
        stood = game.profile.watches.stood - self._watches
        if not (self._judged or stood):
            return writes
        known = {(trial.run_uuid, trial.day) for trial in await seasons.trials(db, user_id)}
        new = {
            trial._replace(season=months.season_at(clock.unix(at))): at
            for trial, at in self._judged
            if (trial.run_uuid, trial.day) not in known
        }
        writes += [seasons.add_trial(user_id, trial) for trial in new]
        present = months.season_at(clock.unix(now))
        changed = {(trial.season, trial.pace): at for trial, at in new.items()}
        changed |= {(present, game.save.clock.pace): now} if stood else {}
        for (season, pace), at in changed.items():
            watches = stood if season == present else 0
            score = await season_score(db, game.content, user_id, season, pace, new, watches)
            if score.points:
                mark = score.points, -score.best_trial
                best = _best(game, pace, Contest.SEASON, str(season), *mark)
                writes.append(boards.raise_best(user_id, at, best))
        return writes + seasons.prune(user_id, present, now - RACES_KEPT)
