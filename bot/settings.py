"""What the operator can set, in the environment or in `.env`."""

from collections.abc import Iterable
from datetime import time
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, DotEnvSettingsSource, SettingsConfigDict

from db.problem import Problem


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


def load_settings() -> Settings:
    """Read the environment, and under it `.env` in the working directory."""
    try:
        _refuse_misspellings(DotEnvSettingsSource(Settings, env_file=".env").env_vars)
        return Settings(_env_file=".env")
    except ValidationError as error:
        lines = [
            f"MAWBOUND_{name.upper()} is {fault['input']!r}. "
            f"It must be {Settings.model_fields[name].description}."
            for fault in error.errors()
            if (name := str(fault["loc"][0]))
        ]
        raise Problem("\n".join(lines), "Correct it in .env or in the environment.") from None
    except UnicodeError:
        raise Problem(".env is not UTF-8 text.", "Save it again as UTF-8.") from None
    except OSError as error:
        raise Problem(f".env cannot be read: {error.strerror}.", "Check who may read it.") from None


def _refuse_misspellings(names: Iterable[str]) -> None:
    """Passed over, a misspelt MAWBOUND_DATABASE would start everyone afresh in another file."""
    known = [f"MAWBOUND_{name.upper()}" for name in Settings.model_fields]
    for name in map(str.upper, names):
        if name.startswith("MAWBOUND_") and name not in known:
            raise Problem(f"{name} in .env is not a setting.", ".env.example lists them all.")
