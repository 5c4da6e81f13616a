"""`mawbound balance`: play the scripted players on every core, and check the balance targets."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from bot.cli import balance_chart
from db.problem import Problem
from game.balance.line_stats import play_out
from game.balance.results import Results
from game.balance.rows import Row
from game.balance.targets import TOPICS


def run(seeds: range, chart: Path | None, only: list[str]) -> bool:
    """Print the targets of the topics in `only` (all, if empty). Return whether all were met."""
    if chart and (chart.suffix.lower() != ".png" or not chart.parent.is_dir()):
        raise Problem(f"Cannot draw the chart to {chart}.", "Name a .png in a folder that exists.")
    if unknown := [topic for topic in only if topic not in TOPICS]:
        raise Problem(f"There is no topic {unknown[0]!r}.", f"Name one of: {', '.join(TOPICS)}.")

    pool, rows, progress = ProcessPoolExecutor(), list[Row](), Console(stderr=True)
    try:
        results = Results(seeds, pool)
        if not only:
            results.submit(play_out, results.roster.values())
        for topic in dict.fromkeys(only or TOPICS):
            progress.print(f"Playing: {topic}")
            rows += TOPICS[topic](results)
        if chart:
            balance_chart.draw(results.__getitem__).save(chart, optimize=True)
    finally:
        pool.shutdown(cancel_futures=True)
    _print_report(rows, seeds)
    return all(row.met for row in rows)


def _print_report(rows: list[Row], seeds: range) -> None:
    table = Table("Player", "Target", "Result", "", box=box.MARKDOWN)
    for row in rows:
        table.add_row(row.player, row.target, row.result, "ok" if row.met else "[red]MISS")
    console = Console(highlight=False)
    console.print(table)
    met = sum(row.met for row in rows)
    console.print(f"{met} of {len(rows)} targets met on seeds {seeds[0]} to {seeds[-1]}.")
