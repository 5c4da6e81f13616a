"""The `mawbound` command. Each subcommand imports what it needs, so that `--help` is quick.

Each subcommand's docstring is its `--help` text. "The tables" are the game's data files.
"""

import os
import sys
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot import __version__
from bot.cli import player
from db.errors import Problem


class _ExitOnProblem(TyperGroup):
    """Prints any subcommand's expected errors as a cause and a remedy, with no traceback."""

    def invoke(self, ctx: Any) -> Any:  # noqa: ANN401
        try:
            return super().invoke(ctx)
        except Problem as error:
            problem = error
        except OSError as error:
            if error.filename is None:
                raise
            cause = f"Cannot use {error.filename}: {error.strerror}."
            problem = Problem(cause, "Check the path, its permissions, and which user you are.")
        except Exception as error:
            content = sys.modules.get("game.content")  # Not imported here, as that is slow.
            if not (content and isinstance(error, content.ContentError)):
                raise
            problem = Problem(str(error), "Correct the table, in game/content/tables.")
        typer.echo(problem, err=True)
        raise typer.Exit(1)


app = typer.Typer(
    cls=_ExitOnProblem,
    help="An idle survival game for Discord. Settings come from the environment, or from .env.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # Typer's tracebacks can print locals, such as the token.
)
app.add_typer(player.app, name="player")


def _print_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"mawbound {__version__}")
        raise typer.Exit


@app.callback()
def _global_options(
    _: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None: ...


@app.command()
def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, and serve until stopped."""
    from bot.cli import process
    from bot.settings import load_settings

    process.run(load_settings())


@app.command()
def demo(
    terminal: Annotated[
        bool, typer.Option("--terminal", help="Play here, from typed or piped lines.")
    ] = False,
) -> None:
    """Play in a browser with no token and no network. Your real database is never touched."""
    if not find_spec("simcord"):
        raise Problem(
            "The demo needs an extra that is not installed.",
            "Install mawbound[demo]: in the project's folder, `pip install '.[demo]'`.",
        )
    from bot.demo import launch
    from bot.settings import load_settings

    launch.run(load_settings(), terminal=terminal)


@app.command()
def health() -> None:
    """Exit with 0 if the bot is serving and can back up, or else with 1 and the reason."""
    from bot.host.health import check
    from bot.settings import load_settings

    found = check(load_settings().database)
    typer.echo(found)
    if not found.is_healthy:
        raise typer.Exit(1)


@app.command()
def doctor() -> None:
    """Check the settings, the tables, the database and every save. Safe while the bot runs."""
    from bot.cli.doctor import run_checks
    from bot.settings import load_settings

    run_checks(load_settings())


@app.command()
def backup(
    target: Annotated[
        str, typer.Argument(help="A new file, or a folder/. By default, the backups folder.")
    ] = "",
) -> None:
    """Copy the database. Safe while the bot runs."""
    from bot import paths
    from bot.settings import load_settings
    from db import backups

    database = load_settings().database
    default_path = backups.path_for(database, datetime.now(UTC), "manual")
    if mistake := paths.find_mistake(target):
        raise Problem(
            f"The backup's path {mistake.cause}.", f"Nothing was written. {mistake.remedy}"
        )
    # Unlike `Path.expanduser`, this does not raise on an unknown `~user`.
    destination = Path(os.path.expanduser(target)) if target else default_path  # noqa: PTH111
    if target.endswith(("/", os.sep)) or destination.is_dir():
        destination /= default_path.name
    if destination.exists():
        raise Problem(f"{destination} already exists.", "Nothing was changed. Choose a new name.")
    if sys.platform != "win32":
        os.nice(10)  # SQLite's integrity check is not throttled, and could slow a running bot.
    backups.take(database, destination, backups.throttle())
    typer.echo(f"Backed up to {destination}")


@app.command()
def restore(
    source: Annotated[Path, typer.Argument(help="The backup to go back to.")],
    accept_damage: Annotated[
        bool, typer.Option("--accept-damage", help="Even if it was changed or damaged.")
    ] = False,
) -> None:
    """Check a backup and put it in the database's place. What it replaces is kept."""
    from bot.settings import load_settings
    from db import restoring

    settings, now = load_settings(), datetime.now(UTC)
    database, daily_job_time = settings.database, settings.daily_tick
    restored = restoring.restore(database, source, now, daily_job_time, accept_damage=accept_damage)
    typer.echo(f"Restored {source} to {database}")
    if restored.replaced:
        typer.echo(f"The database that it replaced is kept at {restored.replaced}")
    if not restored.kept_privacy:
        typer.echo(
            "There was no readable database to take later choices from, so players' privacy "
            "settings, hidings and blocks are as the backup has them."
        )


@app.command()
def balance(
    seeds: Annotated[int, typer.Option(min=1, max=1_000, help="How many seeds to play.")] = 20,
    first_seed: Annotated[int, typer.Option(min=0, help="The seed to start from.")] = 0,
    chart: Annotated[Path | None, typer.Option(help="Also draw a chart, to this .png.")] = None,
    only: Annotated[
        list[str] | None, typer.Option(help="Judge just this topic. Repeatable.")
    ] = None,
) -> None:
    """Play the scripted players and check the pacing targets. Exits with 1 on a miss."""
    from bot.cli.balance import run

    if not run(range(first_seed, first_seed + seeds), chart, only or []):
        raise typer.Exit(1)
