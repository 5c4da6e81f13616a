"""Compiles the rules with mypyc. pip runs this through `hatch_build.py`.

python -m scripts.compile FOLDER
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

from game import compiled
from scripts.native_records import native_forks, with_native_records

ROOT = Path(__file__).parents[1]
COMPILED = """
    game/core.py game/in_force.py game/units.py game/draws.py game/grid.py game/dawns.py
    game/systems/**/*.py
    game/idle/simulator.py game/idle/forecast.py game/idle/warnings.py
    game/state/events.py game/state/omens.py game/state/profile.py game/state/refuge.py
    game/state/relics.py game/state/run.py game/state/save.py game/state/sections.py
    game/state/summary.py game/state/forks.py
    game/content/catalogue.py game/content/line.py game/content/modifiers.py
    game/content/omens.py game/content/rules.py game/content/village.py game/content/world.py
"""
"""What a forecast spends its time in. More would lengthen the install, and gain little."""

_A_SHORT_LINE = """
from game.balance.devoted import Devoted
from game.balance.playthrough import Playthrough
from game.content import load_content
from game.state.codec import SAVE
play = Playthrough(Devoted(), 0, load_content())
play.until(16)
print(SAVE.read(SAVE.dump(play.game.save)))
"""


def build(into: Path) -> None:
    modules = [
        str(path.relative_to(ROOT))
        for pattern in COMPILED.split()
        for path in sorted(ROOT.glob(pattern))
        if path.name != "__init__.py"
    ]
    target = into / compiled.folder_name()
    with tempfile.TemporaryDirectory() as copy, chdir(copy):
        shutil.copytree(ROOT / "game", "game")
        for module in map(Path, modules):
            module.write_text(with_native_records(module.read_text("utf-8")), "utf-8")
        Path("game/state/forks.py").write_text(native_forks(), "utf-8")
        # Higher levels take twice as long to compile, and most of the time is spent inside Python.
        extensions = mypycify(
            ["--config-file=", *modules], opt_level="1", debug_level="0", group_name="mawbound"
        )
        if os.name == "posix":  # Looking for warnings would take as long as all the rest.
            extensions[0].extra_compile_args += ["-Wno-all", "-Wno-error"]
        options = f"--build-lib={target}", f"--parallel={os.cpu_count()}"
        setup(packages=[], ext_modules=extensions, script_args=["-q", "build_ext", *options])
    _check(into)


def _check(into: Path) -> None:
    """A Python newer than mypyc may yield a build that compiles and is wrong."""
    play = sys.executable, "-c", _A_SHORT_LINE
    results = [
        subprocess.check_output(play, cwd=ROOT, env=os.environ | choice)
        for choice in (
            {"PYTHONPATH": os.pathsep.join([str(into), *sys.path])},
            {"MAWBOUND_INTERPRET": "1"},
        )
    ]
    if results[0] != results[1]:
        sys.exit("The compiled rules play a different game.")


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve())
