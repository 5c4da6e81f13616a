import os
import re
from datetime import time
from pathlib import Path

import pytest

from bot.settings import Settings, load_settings
from db.errors import Problem

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text()


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("MAWBOUND_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        "DISCORD_TOKEN=a.b.c\nMAWBOUND_PACE=60\nMAWBOUND_DAILY_TICK=09:30\n",
        "\ufeffDISCORD_TOKEN=a.b.c\r\nMAWBOUND_PACE=60\r\nMAWBOUND_DAILY_TICK=09:30",
        'DISCORD_TOKEN="a.b.c"\nMAWBOUND_PACE=\'60\'\nMAWBOUND_DAILY_TICK=" 9:30 "\n',
        "  DISCORD_TOKEN = a.b.c  \n\nexport MAWBOUND_PACE= 60\nmawbound_daily_tick=9:30\t\n",
        "# é\nDISCORD_TOKEN=a.b.c # new\nMAWBOUND_PACE=60 # x\nMAWBOUND_DAILY_TICK=09:30\nELSE=1",
    ],
    ids=["clean", "windows", "quotes", "spaces", "comments"],
)
def test_a_dotenv_works_as_people_save_it(dotenv, saved):
    dotenv.write_bytes(saved.encode())

    settings = load_settings()

    assert settings.token.get_secret_value() == "a.b.c"
    assert (settings.pace, settings.daily_tick) == (60, time(9, 30))


def test_the_environment_wins_over_the_file(dotenv, monkeypatch):
    dotenv.write_text("MAWBOUND_PACE=60")
    monkeypatch.setenv("MAWBOUND_PACE", "2")
    assert load_settings().pace == 2


@pytest.mark.parametrize(
    ("name", "value", "remedy"),
    [
        *(("MAWBOUND_PACE", bad, "1 to 100000") for bad in ["0", "100001", "1.5", "fast"]),
        *(("MAWBOUND_DAILY_TICK", bad, "HH:MM") for bad in ["24:00", "4", "noon", "4:00+02"]),
        ("MAWBOUND_LOG_LEVEL", "LOUD", "WARNING"),
        ("MAWBOUND_DATABASE", "~mawbound.db", "the path of a file"),
    ],
)
def test_a_bad_setting_is_named_with_what_it_must_be(dotenv, name, value, remedy):
    dotenv.write_text(f"DISCORD_TOKEN=secret\n{name}={value}")

    with pytest.raises(Problem) as raised:
        load_settings()

    assert f"{name} is {value!r}" in str(raised.value)
    assert remedy in str(raised.value)
    assert "secret" not in str(raised.value)


def test_a_misspelt_setting_is_refused_and_not_passed_over(dotenv):
    dotenv.write_text("MAWBOUND_DATABSE=game.db")
    with pytest.raises(Problem, match="MAWBOUND_DATABSE"):
        load_settings()


def test_another_programs_token_is_never_taken_for_ours(dotenv, monkeypatch):
    monkeypatch.setenv("TOKEN", "theirs")
    dotenv.write_text("TOKEN=theirs")
    assert load_settings().token is None


def test_the_example_lists_every_setting_with_its_default(dotenv):
    defaults = load_settings().model_dump(exclude={"database"})
    dotenv.write_text(EXAMPLE.replace("# MAWBOUND_", "MAWBOUND_"))

    from_example = load_settings()

    assert from_example.model_fields_set == set(Settings.model_fields) - {"token"}
    assert from_example.model_dump(exclude={"database"}) == defaults


@pytest.mark.parametrize(
    "path", ["$HOME/m.db", '"${HOME}/m.db"', "%HOME%/m.db", "~/m.db", "$AT/m.db"]
)
def test_a_variable_in_the_path_is_filled_in(dotenv, tmp_path, monkeypatch, path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    dotenv.write_text(f"AT={tmp_path}/home\nMAWBOUND_DATABASE={path}")
    assert load_settings().database == tmp_path / "home" / "m.db"


def test_a_variable_that_is_not_set_is_refused_unless_a_database_goes_by_that_name(dotenv):
    dotenv.write_text("MAWBOUND_DATABASE=ca$hbox.db")
    with pytest.raises(Problem, match="HBOX is not set"):
        load_settings()

    (named := dotenv.with_name("ca$hbox.db")).touch()
    assert load_settings().database == named


@pytest.mark.parametrize(
    "line",
    [
        rb'MAWBOUND_DATABASE="C:\bots\new\m.db"',
        rb"MAWBOUND_DATABASE=C:\bots\m.db",
        b'MAWBOUND_DATABASE="m.db',
        b'MAWBOUND_DATABASE=m.db"',
        b'MAWBOUND_PACE="60\nDISCORD_TOKEN=hunter2"',
        b'OTHER="x\nMAWBOUND_DATABASE=m.db\nLAST=y"',
        b"MAWBOUND_PACE=60 DISCORD_TOKEN=hunter2",
        b"MAWBOUND_DATABASE: m.db",
        b"set MAWBOUND_DATABASE=m.db",
        b"$env:MAWBOUND_DATABASE='m.db'",
        b"MAWBOUND_DATABASE=${NOT_SET}/m.db",
        "MAWBOUND_DATABASE=“m.db”".encode(),
        "MAWBOUND_DATABASE=m.db".encode("utf-8-sig"),
        "MAWBOUND_DATABASE=m.db\r\n".encode("utf-16"),
        "MAWBOUND_DATABASE=m.db\r\n".encode("utf-16-le"),
        "MAWBOUND_DATABASE=é.db".encode("cp1252"),
    ],
)
def test_a_line_that_would_be_misread_is_refused_by_its_number(dotenv, line):
    dotenv.write_bytes(b"DISCORD_TOKEN=hunter2\n\n" + line)

    with pytest.raises(Problem, match=r"Line 3 of \.env") as raised:
        load_settings()

    assert "hunter2" not in str(raised.value)


def test_other_programs_lines_are_their_own_affair(dotenv):
    dotenv.write_text(
        'not a setting\nKEY="a\nb"\nOLD_MAWBOUND_PACE=2\nMAWBOUND_PACE=3 # MAWBOUND_X='
    )
    assert load_settings().pace == 3


@pytest.mark.parametrize(
    ("line", "meant", "used"),
    [
        (b"MAWBOUND_DATABASE=$HOME/m.db", "/home/host/m.db", "$HOME/m.db"),
        (rb'MAWBOUND_DATABASE="C:\bots\new\m.db"', r"C:\bots\new\m.db", "C:\bots\new\\m.db"),
        (b'MAWBOUND_DATABASE="/srv/m.db', "/srv/m.db", "default/mawbound.db"),
        ("MAWBOUND_DATABASE=/srv/m.db".encode("utf-16-le"), "/srv/m.db", "default/mawbound.db"),
    ],
)
def test_a_database_where_the_line_was_once_misread_to_point_is_not_left_behind(
    dotenv, tmp_path, monkeypatch, line, meant, used
):
    monkeypatch.setenv("HOME", "/home/host")
    monkeypatch.setattr("bot.settings.user_data_path", lambda *_, **__: tmp_path / "default")
    dotenv.write_bytes(line)
    used = tmp_path / used
    used.parent.mkdir(exist_ok=True)
    used.touch()

    with pytest.raises(Problem) as raised:
        load_settings()

    assert meant in str(raised.value)
    assert repr(str(used))[1:-1] in str(raised.value)


def outcome():
    """The settings, or the cause of their refusal less the place where it was found."""
    try:
        return load_settings()
    except Problem as problem:
        return re.sub(r"^(Line 1 of .env|\w+ in the environment) ", "", str(problem))


@pytest.mark.parametrize(
    ("line", "is_taken"),
    [
        ('MAWBOUND_DATABASE="/data/m.db"', True),
        ("MAWBOUND_DATABASE='/data/my #1/m.db'", True),
        ("MAWBOUND_DATABASE=/data/m.db # the volume", True),
        ('MAWBOUND_DATABASE=""', True),
        ('MAWBOUND_PACE="60"\r', True),
        ("DISCORD_TOKEN='a.b.c'", True),
        ('MAWBOUND_DATABASE="/data/m.db', False),
        ("MAWBOUND_DATABASE=“/data/m.db”", False),
        ("MAWBOUND_DATABASE=/data/my #1/m.db", False),
        (r"MAWBOUND_DATABASE=C:\bots\m.db", False),
        ("MAWBOUND_DATABASE=postgres://me:hunter2@host/db", False),
        ("MAWBOUND_DATABASE=${NOT_SET}/m.db", False),
        ("MAWBOUND_PACE=60 DISCORD_TOKEN=hunter2", False),
    ],
)
def test_a_value_is_judged_alike_in_the_environment_and_in_the_file(
    dotenv, monkeypatch, line, is_taken
):
    dotenv.write_text(line, "utf-8")
    from_the_file = outcome()
    dotenv.unlink()
    monkeypatch.setenv(*line.split("=", 1))

    assert outcome() == from_the_file
    assert isinstance(from_the_file, Settings) is is_taken
    assert "hunter2" not in str(from_the_file)


def test_a_database_in_a_folder_named_by_a_quote_is_not_left_behind(dotenv, tmp_path, monkeypatch):
    monkeypatch.setenv("MAWBOUND_DATABASE", '"/data/m.db"')
    (used := tmp_path / '"/data/m.db"').parent.mkdir(parents=True)
    used.touch()

    with pytest.raises(Problem, match=f"means /data/m.db.*a database at {used}"):
        load_settings()


def test_a_database_with_an_odd_name_in_the_environment_stays_in_use(dotenv, tmp_path, monkeypatch):
    monkeypatch.setenv("MAWBOUND_DATABASE", "bot #1.db")
    (used := tmp_path / "bot #1.db").touch()
    assert load_settings().database == used


def test_only_a_near_miss_in_the_environment_is_taken_for_a_misspelling(dotenv, monkeypatch):
    for name in "MAWBOUND_SERVICE_HOST", "MAWBOUND_PORT", "MAWBOUND_HOME", "DISCORD_TOKEN2":
        monkeypatch.setenv(name, "theirs")
    load_settings()

    monkeypatch.setenv("MAWBOUND_DATABSE", "m.db")
    with pytest.raises(Problem, match="Did you mean MAWBOUND_DATABASE"):
        load_settings()
