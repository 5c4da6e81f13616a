import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from game import compiled
from scripts.native_records import with_native_records

ROOT = Path(__file__).parents[1]


def python(*arguments, cwd=ROOT, **env):
    env = os.environ | {compiled.OPT_OUT: ""} | env
    return subprocess.check_output([sys.executable, *arguments], cwd=cwd, env=env, text=True)


def test_with_no_compiler_nothing_is_built_and_nothing_fails(tmp_path):
    said = python("-m", "scripts.compile", tmp_path, CC="no-such-compiler")

    assert "will be interpreted" in said
    assert not list(tmp_path.iterdir())


def test_mypyc_accepts_the_rules(tmp_path):
    """Or an install would fall back on the interpreter, and tell nobody but the log."""
    script = "from scripts.compile import translate; print(len(translate()))"

    said = python("-c", script, cwd=tmp_path, PYTHONPATH=str(ROOT), MAWBOUND_INTERPRET="1")

    assert int(said.split()[-1]) > len(list(ROOT.glob("game/systems/*/[a-z]*.py")))


def test_the_compiled_rules_import_only_what_every_install_has():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    installed = {re.match(r"[\w-]+", need)[0].replace("-", "_") for need in project["dependencies"]}
    source = with_native_records((ROOT / "game/state/village.py").read_text())

    imported = set(re.findall(r"from (\w+)[\w.]* import", source))

    assert imported - sys.stdlib_module_names - installed == {"game"}


def test_a_build_is_used_only_for_the_source_that_it_was_made_from(tmp_path):
    shutil.copytree(ROOT / "game", tmp_path / "game", ignore=shutil.ignore_patterns("__pycache__"))
    rule = tmp_path / "game/units.py"
    rule.write_text(rule.read_text() + "# As it was built.\n")

    def ask(question, **env):
        return python("-c", f"from game.compiled import *; print({question})", cwd=tmp_path, **env)

    (tmp_path / ask("folder_name()").strip()).mkdir()
    assert ask("state()") == "compiled\n"
    assert "MAWBOUND_INTERPRET is set" in ask("state()", MAWBOUND_INTERPRET="1")

    rule.write_text(rule.read_text() + "# Edited since.\n")
    assert "install again" in ask("state()")


@pytest.mark.parametrize("module", ["state/village", "content/world", "systems/effects/deals"])
def test_a_compiled_tracebacks_line_numbers_are_those_of_the_source(module):
    def statements(source):
        nodes = ast.walk(ast.parse(source))
        return {(n.lineno, ast.dump(n)) for n in nodes if isinstance(n, ast.Return | ast.AnnAssign)}

    source = (ROOT / f"game/{module}.py").read_text()

    assert statements(with_native_records(source)) == statements(source) != set()
