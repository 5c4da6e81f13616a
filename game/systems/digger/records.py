"""Copies a run's results to the player's profile: totals, bests, the codex and the top runs.

The codex lists all that the player has found. A line is the succession of diggers in one run. A
score is a row of the top runs, saved at each digger's end. Souls are villagers.
"""

from collections import Counter
from collections.abc import Iterable

from game.core import Game
from game.state.profile import DIGGERS_LOST, LIFETIME_COUNTERS, Codex, Score
from game.state.run import Cause


def _run_total(game: Game, counter: str) -> int:
    if counter == DIGGERS_LOST:
        last_digger_lives = game.run.cause_of_death in (Cause.NONE, Cause.SEALED)
        return game.run.generation - last_digger_lives - game.run.retirements
    return int(getattr(game.run, counter))


def lifetime_total(game: Game, counter: str) -> int:
    """Return the profile's total, plus what this run has added since the last flush."""
    growth = _run_total(game, counter) - game.run.stats_flushed.get(counter, 0)
    return game.profile.lifetime.get(counter, 0) + max(0, growth)


def run_bests(game: Game) -> dict[str, int]:
    """Return the run's figures for personal bests. Each challenge's figure is the days survived."""
    run = game.run
    bests = {"days": run.days_survived, "depth": run.depth_reached, "souls": game.save.village.peak}
    return bests | dict.fromkeys(run.challenges, run.days_survived)


def current_codex(game: Game) -> Codex:
    """Return the profile's codex with this run's finds added."""
    saved, run, ending = game.profile.codex, game.run, game.run.ending
    largest_stocks = {key: max(peak, saved.peaks.get(key, 0)) for key, peak in run.peaks.items()}
    return Codex(
        discoveries=_union(saved.discoveries, run.discovery_types_found),
        buildings=_union(saved.buildings, run.machines_built),
        peaks=saved.peaks | largest_stocks,
        omens=_union(saved.omens, (omen.id for omen in game.save.omens.met)),
        endings=_union(saved.endings, [ending] if ending else []),
    )


def _union(old: list[str], new: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*old, *new]))


def flush_lifetime_stats(game: Game) -> None:
    """Update the profile. Counters span a line, so only growth since the last flush is added."""
    for counter in (*LIFETIME_COUNTERS, DIGGERS_LOST):
        game.profile.lifetime[counter] = lifetime_total(game, counter)
        game.run.stats_flushed[counter] = _run_total(game, counter)
    for key, value in run_bests(game).items():
        game.profile.bests[key] = max(value, game.profile.bests.get(key, 0))
    game.profile.codex = current_codex(game)


def score_of(game: Game, cause: Cause | None = None) -> Score:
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


def latest_score_per_run(game: Game) -> list[Score]:
    """Return the last score of each run in `top_runs`, best first. A live run's is recomputed."""
    latest = {row.run_uuid: row for row in sorted(game.profile.top_runs, key=lambda row: row.gen)}
    if game.run.run_uuid in latest and not game.run.is_dead:
        latest[game.run.run_uuid] = score_of(game)
    return sorted(latest.values(), key=lambda row: (-row.days, -row.depth))


def amend_score(game: Game) -> None:
    """Redo the dead digger's score and totals, as villagers can still be saved after the death."""
    run, rows = game.run, game.profile.top_runs
    rows[:] = [row for row in rows if (row.run_uuid, row.gen) != (run.run_uuid, run.generation)]
    flush_lifetime_stats(game)
    save_score(game, run.cause_of_death)


def save_score(game: Game, cause: Cause) -> None:
    score, rows = score_of(game, cause), game.profile.top_runs
    game.new_scores.append(score)
    rows.append(score)
    rows.sort(key=lambda row: (-row.days, -row.depth))
    while len(rows) > game.rules.line.top_runs:
        # Drop the worst row of the commonest set of challenges, so that a rare set keeps its best.
        sizes = Counter(tuple(row.challenges) for row in rows)
        fullest = max(sizes.values())
        rows.remove(next(row for row in reversed(rows) if sizes[tuple(row.challenges)] == fullest))
