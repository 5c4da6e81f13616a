"""Turns a subcommand's expected errors into a cause and a remedy, with no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from db.errors import Problem


@contextmanager
def exit_on_problem() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        _stop(problem)
    except OSError as error:
        if error.filename is None:
            raise
        cause = f"Cannot use {error.filename}: {error.strerror}."
        _stop(Problem(cause, "Check the path, its permissions, and which user you are."))
    except Exception as error:
        from game.content import ContentError  # A slow import, and `health` must start fast.

        if not isinstance(error, ContentError):
            raise
        _stop(Problem(str(error), "Correct the table, in game/content/tables."))


def _stop(problem: Problem) -> NoReturn:
    typer.echo(problem, err=True)
    raise typer.Exit(1) from None
