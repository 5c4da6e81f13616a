"""What the operator can set, in the environment or in `.env`."""

import os
import re
from contextlib import suppress
from datetime import time
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, DotEnvSettingsSource, SettingsConfigDict

from bot import env_file
from db.problem import Problem

GET_A_TOKEN = (
    "At https://discord.com/developers/applications open your application, then Bot, then Reset "
    "Token.\nPut it in .env as DISCORD_TOKEN=..., or play with no token: `mawbound demo`."
)

_VARIABLE = re.compile(r"\$[A-Za-z_]\w*|\$\{\w+\}|%[A-Za-z_]\w*%")


def _clock_time(value: object) -> object:
    if not isinstance(value, str):
        return value
    hour, minute = value.split(":")
    return time(int(hour), int(minute))


def _real_path(path: Path) -> Path:
    """Links are followed, so that one file has one lock and one backups folder by any name."""
    try:
        return path.expanduser().resolve()
    except RuntimeError as error:  # A user who does not exist, or a loop of links.
        raise ValueError from error


class Settings(BaseSettings):
    """Each description finishes the sentence "It must be ...", for the message on a bad value."""

    model_config = SettingsConfigDict(
        env_prefix="MAWBOUND_",
        env_ignore_empty=True,
        env_file_encoding="utf-8-sig",
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
        validate_by_name=True,
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Annotated[Path, AfterValidator(_real_path)] = Field(
        default_factory=lambda: user_data_path("mawbound", appauthor=False) / "mawbound.db",
        description="the path of a file",
    )
    pace: int = Field(1, ge=1, le=100_000, description="a whole number from 1 to 100000")
    daily_tick: Annotated[time, BeforeValidator(_clock_time)] = Field(
        time(4, 0), description="a time of day in UTC, as HH:MM"
    )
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


def load_settings() -> Settings:
    """Read the environment, and under it `.env` in the working directory."""
    try:
        _refuse_a_misread_file()
        literal = Settings(_env_file=env_file.PATH).database
        return Settings(_env_file=env_file.PATH, database=_database_meant(literal))
    except OSError as error:
        raise Problem(
            f"{error.filename} cannot be read: {error.strerror}.", "Check who may read it."
        ) from None
    except ValidationError as error:
        lines = [
            f"MAWBOUND_{name.upper()} is {fault['input']!r}. "
            f"It must be {Settings.model_fields[name].description}."
            for fault in error.errors()
            if (name := str(fault["loc"][0]))
        ]
        raise Problem("\n".join(lines), "Correct it in .env or in the environment.") from None


def _refuse_a_misread_file() -> None:
    text, names = env_file.read(), [f"MAWBOUND_{name.upper()}" for name in Settings.model_fields]
    if not (fault := env_file.first_fault(text, names)):
        return
    remedy = fault.remedy
    with suppress(ValueError, RuntimeError):  # Then no version ever started with this file.
        used, typed = Settings(_env_file=env_file.PATH).database, env_file.database_as_typed(text)
        if typed and used.exists() and used != Path(typed).expanduser().resolve():
            remedy += f"\n{_elsewhere(typed, used)}"
    raise Problem(f"Line {fault.line} of .env {fault.cause}.", remedy)


def _elsewhere(meant: str | Path, used: Path) -> str:
    shown = str(used) if str(used).isprintable() else repr(str(used))
    return (
        f"MAWBOUND_DATABASE means {meant}, but an earlier version read it otherwise and there is "
        f"a database at {shown}.\nMove it to the path that you mean, with its backups folder and "
        "any -wal file."
    )


def _database_meant(literal: Path) -> Path:
    """With `$NAME` and `%NAME%` filled in. 0.1.0 took them for the names of folders."""
    written = DotEnvSettingsSource(Settings, env_file=env_file.PATH).env_vars
    variables = {k.upper(): v for k, v in [*written.items(), *os.environ.items()] if v}
    text = variables.get(env_file.DATABASE, "").strip()
    if not _VARIABLE.search(text):
        return literal
    try:
        meant = Path(_VARIABLE.sub(lambda found: variables[found[0].strip("$%{}").upper()], text))
    except KeyError as unset:
        if literal.exists():  # The sign is part of its name.
            return literal
        raise Problem(
            f"MAWBOUND_DATABASE is {text!r}, and the variable {unset.args[0]} is not set.",
            "Write the path out in full.",
        ) from None
    if literal.exists():
        raise Problem("The database is not where the settings say.", _elsewhere(meant, literal))
    return meant
