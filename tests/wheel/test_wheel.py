"""What hosts run: the wheel, installed in an environment that has nothing of this checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CLEAN_ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name != "PYTHONPATH" and not name.startswith("MAWBOUND_")
}


def run(*command, cwd, **variables):
    subprocess.run(command, cwd=cwd, env=CLEAN_ENVIRONMENT | variables, check=True)


def pip_install(python, *arguments, **variables):
    options = "--quiet", "--no-compile", "--constraint", "constraints.txt"
    pip = sys.executable, "-m", "pip", "--python", python
    run(*pip, "install", *options, *arguments, cwd=ROOT, **variables)


def install(folder, **variables):
    """Build the wheel and install it with no extras, as a host does. Return the venv's Python."""
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder)
    python = Path(sysconfig.get_path("scripts", "venv", {"base": folder}), "python")
    pip_install(python, ".", "-vv", **variables)  # A failed test then shows the compiler's errors.
    return python


@pytest.fixture(scope="module")
def compiled_python(tmp_path_factory):
    return install(tmp_path_factory.mktemp("compiled"))


async def log_of_a_first_visit(python, loopback, folder, **variables):
    alice = loopback.user("alice", loopback.guild("village"))
    variables |= {"PYTHONPATH": "", "MAWBOUND_DATABASE": str(folder / "mawbound.db")}
    command = [str(python.with_name("mawbound")), "run"]
    bot = await loopback.launch(command, env=variables, cwd=folder, clock=True)

    assert (await alice.command("dig")).files
    await alice.command("calling", calling="miner")
    loopback.advance(8 * 3600)
    assert "While you were away" in (await alice.command("status")).text

    assert await bot.stop() == 0
    assert "ERROR" not in bot.log, bot.log
    return bot.log


async def test_the_compiled_bot_starts_and_plays(compiled_python, loopback, tmp_path):
    assert "Rules: compiled" in await log_of_a_first_visit(compiled_python, loopback, tmp_path)


def test_the_games_own_tests_pass_on_the_compiled_rules(compiled_python, tmp_path):
    """This comes after the start, since it adds pytest to the environment."""
    pip_install(compiled_python, "pytest", "pytest-asyncio", "pytest-xdist", "hypothesis")
    shutil.copytree(ROOT / "tests", tmp_path / "tests")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    check = "from game import compiled; assert compiled.is_compiled()"
    run(compiled_python, "-c", check, cwd=tmp_path)
    run(compiled_python, "-m", "pytest", "-q", "-n", "auto", "tests/game", cwd=tmp_path)


async def test_with_no_compiler_it_installs_plays_and_warns_the_host(loopback, tmp_path):
    python = install(tmp_path, CC="no-such-compiler")

    log = await log_of_a_first_visit(python, loopback, tmp_path, MAWBOUND_LOG_LEVEL="WARNING")

    assert "Rules: interpreted, which is slower. To compile them, add a C compiler" in log
