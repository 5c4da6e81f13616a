"""Results, printed as Markdown tables so that they can go straight into the docs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table


class Target(NamedTuple):
    work: str
    target: str
    result: str
    is_met: bool


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    grid = Table(*headings, box=box.MARKDOWN)
    for row in rows:
        grid.add_row(*map(_cell, row))
    Console(width=200, markup=False, highlight=False).print(title, grid)


def verdicts(targets: Iterable[Target]) -> None:
    rows = [(*target[:3], "met" if target.is_met else "MISSED") for target in targets]
    table("Targets", ("Work", "Target", "Result", "Verdict"), rows)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"
    return str(value)
