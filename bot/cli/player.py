"""The subcommands of `mawbound player`, with which a host inspects or changes one player.

Each command's docstring is its `--help` text, addressed to the host. A run is a player's current
game, a profile is what they keep across runs, notices are the bot's DMs, and a block is a ban.
"""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from db.errors import Problem

if TYPE_CHECKING:
    from bot.host.player_commands import Verb

app = typer.Typer(help="Look after one player. Safe while the bot runs.", no_args_is_help=True)

UserId = Annotated[str, typer.Argument(metavar="USER_ID", help="The player's Discord user id.")]


@app.command()
def show(user: UserId) -> None:
    """Their run, settings, servers and latest notices."""
    _run_and_print("show", _parse_user_id(user))


@app.command()
def restore(
    user: UserId,
    backup: Annotated[Path, typer.Argument(help="A backup of any version.")],
    accept_damage: Annotated[
        bool, typer.Option("--accept-damage", help="Even if their save in it is damaged.")
    ] = False,
) -> None:
    """Bring back their run and profile from a backup. The present ones are saved to a file."""
    _run_and_print("restore", _parse_user_id(user), backup, accept_damage=accept_damage)


@app.command()
def block(user: UserId) -> None:
    """Stop them playing anywhere, and take them off every board. Their data stays."""
    _run_and_print("block", _parse_user_id(user))


@app.command()
def unblock(user: UserId) -> None:
    """Lift your block. One by a server's admins stays."""
    _run_and_print("unblock", _parse_user_id(user))


@app.command()
def forget(
    user: UserId,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first at a terminal.")] = False,
) -> None:
    """Erase them, as their own /data forget does. No restore undoes it."""
    user_id = _parse_user_id(user)
    if sys.stdin.isatty() and not yes:
        _run_and_print("show", user_id)
        typer.confirm("Erase this player for good?", abort=True)
    _run_and_print("forget", user_id)


def _parse_user_id(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", typed) or not 0 < int(typed) < 2**63:
        raise Problem(
            f"{typed[:40]!r} is not a Discord user id, which is a number of up to 19 digits.",
            "Nothing was changed. In Discord's Developer Mode, a user's menu has Copy User ID.",
        )
    return int(typed)


def _run_and_print(
    verb: "Verb", user_id: int, backup: Path | None = None, *, accept_damage: bool = False
) -> None:
    from bot.cli.player_requests import carry_out  # Imported late, so that `--help` is quick.

    is_done, text = carry_out(verb, user_id, backup, accept_damage=accept_damage)
    typer.echo(text, err=not is_done)
    if not is_done:
        raise typer.Exit(1)
