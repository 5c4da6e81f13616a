"""No update kills, provided that the bot notices it. It goes by the version of the rules."""

import shutil
import subprocess
import sys

from game.content import TABLES, load_content


def version_in(folder):
    code = "from game.content import load_content; print(load_content().version)"
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True).strip()


def test_a_changed_rule_is_noticed_with_no_revision_to_raise_and_a_reinstall_is_not(tmp_path):
    shutil.copytree(TABLES.parents[1], tmp_path / "game")
    assert version_in(tmp_path) == load_content().version

    with (tmp_path / "game/systems/siege/maw.py").open("a") as rule:
        rule.write("HUNGRIER = True\n")

    assert version_in(tmp_path) != load_content().version
