"""Loads and checks the host's settings, from the environment and from `.env`."""

import os
import re
from datetime import time
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, SecretStr, ValidationError

from bot import env_file, paths
from bot.env_file import DATABASE_VARIABLE
from db import file
from db.errors import Problem

GET_A_TOKEN = (
    "At https://discord.com/developers/applications open your application, then Bot, then Reset "
    "Token.\nPut it in .env as DISCORD_TOKEN=..., or play with no token: `mawbound demo`."
)

_VARIABLE = re.compile(r"\$[A-Za-z_]\w*|\$\{\w+\}|%[A-Za-z_]\w*%")
_TYPO_CUTOFF = 0.9  # A variable's name this similar to a setting's is a typo.


def _parse_time(value: object) -> object:
    if not isinstance(value, str):
        return value
    hour, minute = value.split(":")
    return time(int(hour), int(minute))


def _real_path(path: Path) -> Path:
    """Resolve links, so that a database has one lock and one backups folder under any name."""
    try:
        path = path.expanduser()
        real = path.resolve()
    except RuntimeError as error:  # A user who does not exist, or a loop of links.
        raise ValueError from error
    if not real.parent.exists():
        file.check_links(path.absolute())  # Raises if the cause is a broken link.
    return real


def _default_database() -> Path:
    return user_data_path("mawbound", appauthor=False) / "mawbound.db"


class Settings(BaseModel, frozen=True, validate_default=True):
    """A field's `description` completes "It must be ...", in the message on a bad value."""

    token: SecretStr | None = None
    database: Annotated[Path, AfterValidator(_real_path)] = Field(
        default_factory=_default_database, description="the path of a file"
    )
    # How many times faster than normal the game runs.
    pace: int = Field(1, ge=1, le=100_000, description="a whole number from 1 to 100000")
    # When the daily job runs, which sends the daily DMs and posts.
    daily_tick: Annotated[time, BeforeValidator(_parse_time)] = Field(
        time(4, 0), description="a time of day in UTC, as HH:MM"
    )
    # One player may send `flood_burst` commands at once, and then `flood_rate` a second.
    flood_burst: int = Field(20, ge=1, description="a whole number, 1 or more")
    flood_rate: int = Field(2, ge=1, description="a whole number, 1 or more")
    log_level: Annotated[Literal["INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = Field(
        "INFO", description="INFO, WARNING or ERROR"
    )

    def usable_token(self) -> str:
        token = self.token.get_secret_value().strip() if self.token else ""
        if not token:
            raise Problem("DISCORD_TOKEN is not set.", GET_A_TOKEN)
        if re.match(r"bot\s", token, re.IGNORECASE):
            raise Problem(
                "DISCORD_TOKEN starts with `Bot `, which is not part of the token.",
                "Remove that word and the space, and keep the rest.",
            )
        if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise Problem("DISCORD_TOKEN holds a space or a sign that no token has.", GET_A_TOKEN)
        return token


# The name of each field of `Settings`, by the name of its environment variable.
_FIELDS = {f"MAWBOUND_{name.upper()}": name for name in Settings.model_fields}
_FIELDS["DISCORD_TOKEN"] = "token"


def load_settings() -> Settings:
    """Read the settings. The environment overrides `.env` in the working directory."""
    try:
        text = env_file.read()
        in_environment = {k.upper(): v.strip() for k, v in os.environ.items() if v.strip()}
        old_path = _old_database_path(in_environment, text)
        if mistake := env_file.first_error(text, _FIELDS):
            typed = env_file.database_as_typed(text)
            remedy = _with_left_behind_warning(mistake.remedy, typed, old_path)
            raise Problem(f"Line {mistake.line} of .env {mistake.cause}.", remedy)
        variables = env_file.values(text) | _parse_environment(in_environment, old_path)
        if typed := variables.get(DATABASE_VARIABLE):
            variables[DATABASE_VARIABLE] = _expand_variables(typed, old_path, variables)
        given = {field: variables[name] for name, field in _FIELDS.items() if name in variables}
        return Settings.model_validate(given)
    except OSError as error:
        raise Problem(
            f"{error.filename} cannot be read: {error.strerror}.", "Check who may read it."
        ) from None
    except ValidationError as error:
        lines = [
            f"MAWBOUND_{name.upper()} is {mistake['input']!r}. "
            f"It must be {Settings.model_fields[name].description}."
            for mistake in error.errors()
            if (name := str(mistake["loc"][0]))
        ]
        raise Problem("\n".join(lines), "Correct it in .env or in the environment.") from None


def _parse_environment(environment: dict[str, str], old_path: Path) -> dict[str, str]:
    """Check and parse variables like lines of `.env`: `docker run --env-file` leaves quotes in."""
    variables = {name: value for name, value in environment.items() if name not in _FIELDS}
    unset = _FIELDS.keys() - environment.keys()
    for name in variables:
        if name.startswith("MAW") and (meant := get_close_matches(name, unset, 1, _TYPO_CUTOFF)):
            cause = f"The environment sets {name}, which is not a setting."
            raise Problem(cause, f"Did you mean {meant[0]}?")
    for name in sorted(_FIELDS.keys() - unset):
        value, is_path = environment[name], name == DATABASE_VARIABLE
        if is_path and old_path.is_file() and value[0] not in paths.QUOTES:
            variables[name] = value  # However odd it looks, the database has that name.
        elif mistake := env_file.first_error(f"{name}={value}", _FIELDS):
            typed = value.strip(paths.QUOTES) if is_path else None
            cause = f"{name} in the environment {mistake.cause}."
            raise Problem(cause, _with_left_behind_warning(mistake.remedy, typed, old_path))
        else:
            variables |= env_file.values(f"{name}={value}", interpolate=False)
    return variables


def _old_database_path(environment: dict[str, str], text: str) -> Path:
    """Return the path that earlier versions used. They took quotes and `$NAME` literally."""
    typed = environment.get(DATABASE_VARIABLE) or env_file.values(text).get(DATABASE_VARIABLE)
    return _absolute(typed) if typed and "\0" not in typed else _default_database()


def _expand_variables(typed: str, old_path: Path, variables: dict[str, str]) -> str:
    """Expand `$NAME` and `%NAME%`. Raise if that leads away from a database at `old_path`."""
    try:
        meant = _VARIABLE.sub(lambda found: variables[found[0].strip("$%{}").upper()], typed)
    except KeyError as unset:
        if old_path.exists():  # The $ or % is really part of the file name.
            return typed
        raise Problem(
            f"MAWBOUND_DATABASE is {typed!r}, and the variable {unset.args[0]} is not set.",
            "Write the path out in full.",
        ) from None
    if warning := _with_left_behind_warning("", meant, old_path):
        raise Problem("The database is not where the settings say.", warning.strip())
    return meant


def _with_left_behind_warning(remedy: str, meant: str | None, old_path: Path) -> str:
    """Return `remedy`, plus a warning if a database is at `old_path` and `meant` is elsewhere."""
    if not meant or not old_path.exists() or old_path == _absolute(meant):
        return remedy
    shown = str(old_path) if str(old_path).isprintable() else repr(str(old_path))
    return (
        f"{remedy}\nMAWBOUND_DATABASE means {meant}, but an earlier version read it otherwise and "
        f"there is a database at {shown}.\nMove it to the path that you mean, with its backups "
        "folder and any -wal file."
    )


def _absolute(typed: str) -> Path:
    """Resolve a path. Unlike `Path`, `os.path` does not raise on an unknown `~user`."""
    return Path(os.path.realpath(os.path.expanduser(typed)))  # noqa: PTH111
