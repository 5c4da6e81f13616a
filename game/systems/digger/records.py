"""What a run leaves in the profile: lifetime totals, bests and TOP RUNS."""

from collections import Counter

from game.core import Game
from game.state.profile import DIGGERS_LOST, LIFETIME_COUNTERS, Score
from game.state.run import Cause
from game.systems.digger import codex


def _run_total(game: Game, counter: str) -> int:
    if counter == DIGGERS_LOST:
        lives = game.run.cause_of_death in (Cause.NONE, Cause.SEALED)
        return game.run.generation - lives - game.run.retirements
    return int(getattr(game.run, counter))


def lifetime_total(game: Game, counter: str) -> int:
    """With what this run has added since it was last flushed."""
    growth = _run_total(game, counter) - game.run.stats_flushed.get(counter, 0)
    return game.profile.lifetime.get(counter, 0) + max(0, growth)


def run_bests(game: Game) -> dict[str, int]:
    run = game.run
    bests = {"days": run.days_survived, "depth": run.depth_reached, "souls": game.save.village.peak}
    return bests | dict.fromkeys(run.challenges, run.days_survived)


def flush_lifetime_stats(game: Game) -> None:
    """The counters run on through a line, so only their growth since the last flush is added."""
    for counter in (*LIFETIME_COUNTERS, DIGGERS_LOST):
        game.profile.lifetime[counter] = lifetime_total(game, counter)
        game.run.stats_flushed[counter] = _run_total(game, counter)
    for key, value in run_bests(game).items():
        game.profile.bests[key] = max(value, game.profile.bests.get(key, 0))
    game.profile.codex = codex.so_far(game)


def standing(game: Game, cause: Cause | None = None) -> Score:
    """The run as a board row."""
    run, lineage = game.run, game.save.lineage
    return Score(
        run_uuid=run.run_uuid,
        gen=run.generation,
        name=run.villager_name,
        days=run.days_survived,
        depth=run.depth_reached,
        depth_day=run.depth_reached_day,
        first_digger_days=lineage[0].days if lineage else run.days_survived,
        blocks=run.blocks_mined,
        discoveries=run.discoveries_found,
        peak_souls=game.save.village.peak,
        souls_saved=run.souls_saved,
        astrolabe_uses=run.astrolabe_uses,
        cosmetics=dict(run.cosmetics_loadout),
        calling=run.calling,
        cause=cause or run.cause_of_death,
        challenges=sorted(run.challenges),
        pace=game.save.clock.pace,
    )


def top_lines(game: Game) -> list[Score]:
    """TOP RUNS holds a row for each death. This is each line once, as it is now, the best first."""
    latest = {row.run_uuid: row for row in sorted(game.profile.top_runs, key=lambda row: row.gen)}
    if game.run.run_uuid in latest and not game.run.is_dead:
        latest[game.run.run_uuid] = standing(game)
    return sorted(latest.values(), key=lambda row: (-row.days, -row.depth))


def amend_score(game: Game) -> None:
    """For a line that ends after a death, with no heir sent."""
    run, rows = game.run, game.profile.top_runs
    rows[:] = [row for row in rows if (row.run_uuid, row.gen) != (run.run_uuid, run.generation)]
    flush_lifetime_stats(game)
    save_score(game, run.cause_of_death)


def save_score(game: Game, cause: Cause) -> None:
    score, rows = standing(game, cause), game.profile.top_runs
    game.new_scores.append(score)
    rows.append(score)
    rows.sort(key=lambda row: (-row.days, -row.depth))
    while len(rows) > game.rules.line.top_runs:
        # The fullest bucket gives up its worst row, so a rare challenge keeps its best.
        sizes = Counter(tuple(row.challenges) for row in rows)
        fullest = max(sizes.values())
        rows.remove(next(row for row in reversed(rows) if sizes[tuple(row.challenges)] == fullest))
