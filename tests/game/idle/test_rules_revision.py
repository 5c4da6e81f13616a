"""No update kills, provided that the bot notices it. It goes by the tables and `RULES_REVISION`.

Nothing is recorded here, so there is nothing to renew: the first commit that had the present tables
and revision makes some saves and forecasts, and the present code must forecast the same for them.
"""

import io
import json
import os
import re
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path

import pytest

from game.content import load_content
from game.core import Game
from game.idle.forecast import look_ahead
from game.lifecycle.loading import dump_run, load_profile, load_run
from tests.support.games import seeds

ROOT = Path(__file__).parents[3]
NOTICED = ["game/content/__init__.py", "game/content/tables"]

PROMISES = """
from game.idle.forecast import look_ahead
from game.state.codec import dump_profile, dump_run
from tests.support import brinks, games

content = games.load_content()
for game in [
    *(games.started(challenges=[key]) for key in content.challenges),
    *(make(seed) for make in (brinks.early, games.late, brinks.on_the_brink) for seed in range(20)),
]:
    save, _ = games.load_run(dump_run(game.save), content, games.seeds())  # on the real tables
    game = games.Game(save, game.profile, content)
    game.save.forecast = look_ahead(game)
    print(dump_run(game.save).decode(), dump_profile(game.profile).decode(), sep="\\t")
"""


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True).stdout


def noticed(root):
    revision = re.search(r"RULES_REVISION = (\d+)", (root / NOTICED[0]).read_text("utf-8"))[1]
    tables = (root / NOTICED[1]).glob("*.toml")
    return revision, {path.name: tomllib.loads(path.read_text("utf-8")) for path in tables}


def first_with_these_rules(folder):
    first, present = None, noticed(ROOT)
    for commit in git("log", "--first-parent", "--format=%H", "--", *NOTICED).decode().split():
        with tarfile.open(fileobj=io.BytesIO(git("archive", commit, "game", "tests/support"))) as t:
            t.extractall(folder / commit, filter="data")
        if noticed(folder / commit) != present:
            break
        first = folder / commit
    return first


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="it needs the history")
def test_a_rule_that_moves_a_forecast_comes_with_a_new_revision(tmp_path):
    if not (then := first_with_these_rules(tmp_path)):
        pytest.skip("the tables or the revision have just changed, and the bot will notice that")
    environment = os.environ | {"PYTHONPATH": str(then), "PYTHONUTF8": "1"}
    promises = subprocess.check_output([sys.executable, "-c", PROMISES], cwd=then, env=environment)

    content = load_content()
    for run, profile in (line.split(b"\t") for line in promises.splitlines()):
        save, _ = load_run(run, content, seeds())
        save.forecast = look_ahead(Game(save, load_profile(profile, content)[0], content))

        then, now = json.loads(run)["forecast"], json.loads(dump_run(save))["forecast"]
        assert then.items() <= now.items(), "Raise RULES_REVISION in game/content/__init__.py."
    assert promises
