"""`mawbound balance`: play the scripted players on every core, and judge the pacing."""

from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from itertools import chain
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.cli import balance_chart
from db.problem import Problem
from game.balance import contests, hold_rows, roster, rows, season_rows, worth
from game.balance.contests import Contest
from game.balance.hold_rows import Servers
from game.balance.outcome import Outcome, play_out
from game.balance.playthrough import Player
from game.content import Content, ContentError, load_content


def run(seeds: range, chart: Path | None) -> bool:
    """Print every row, and say whether all were met."""
    try:
        content = load_content()
    except ContentError as error:
        raise Problem(str(error), "Correct the table in game/content/tables.") from None
    if chart and (chart.suffix.lower() != ".png" or not chart.parent.is_dir()):
        raise Problem(f"Cannot draw the chart to {chart}.", "Name a .png in a folder that exists.")

    results, proven, offers, servers = _play_all(content, seeds)
    judged = [*rows.judge(content, results, proven), *contests.judge(content, offers)]
    judged += [*hold_rows.judge(servers), *season_rows.judge(content, results)]
    _print(judged, seeds)
    if chart:
        balance_chart.draw(results).save(chart, optimize=True)
    return all(row.met for row in judged)


def _play_all(
    content: Content, seeds: range
) -> tuple[rows.Results, set[str], list[Contest], list[Servers]]:
    pool = ProcessPoolExecutor()
    try:
        lines = {
            name: [pool.submit(_line, entry.player, seed) for seed in entry.seeds(seeds)]
            for name, entry in roster.roster(content).items()
        }
        trials = [
            pool.submit(_trial, entry.player, seed)
            for entry in roster.appraisers(content)
            for seed in entry.seeds(seeds)
        ]
        antiquary = roster.antiquary()
        rooms = [pool.submit(_rooms, antiquary.player, seed) for seed in antiquary.seeds(seeds)]
        holds = [pool.submit(_holds, seed) for seed in seeds[:: hold_rows.ONE_IN]]
        jobs: list[Future[Any]] = [*chain(*lines.values()), *trials, *rooms, *holds]
        progress = Console(stderr=True)
        for job in track(as_completed(jobs), "Playing", total=len(jobs), console=progress):
            job.result()
    finally:
        pool.shutdown(cancel_futures=True)
    results = {name: [job.result() for job in jobs] for name, jobs in lines.items()}
    proven = {key for job in trials for key in job.result()}
    offers = [contest for job in rooms for contest in job.result()]
    return results, proven, offers, [job.result() for job in holds]


def _line(player: Player, seed: int) -> Outcome:
    return play_out(player, seed, load_content())


def _trial(player: Player, seed: int) -> set[str]:
    return worth.proven(player, seed, load_content())


def _rooms(player: Player, seed: int) -> list[Contest]:
    return contests.held(player, seed, load_content())


def _holds(seed: int) -> Servers:
    return hold_rows.play(load_content(), seed)


def _print(judged: list[rows.Row], seeds: range) -> None:
    table = Table("Player", "Target", "Result", "", box=box.MARKDOWN)
    for row in judged:
        table.add_row(row.player, row.target, row.result, "ok" if row.met else "[red]MISS")
    console = Console(highlight=False)
    console.print(table)
    met = sum(row.met for row in judged)
    console.print(f"{met} of {len(judged)} targets met on seeds {seeds[0]} to {seeds[-1]}.")
