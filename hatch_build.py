"""The build hook that compiles the rules with mypyc and adds them to the wheel.

Only wheels are compiled, from a temporary copy of the source, so a checkout never holds a build
that could go stale. If compiling is impossible or fails, the wheel is pure Python and still works.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Where a forecast spends its time, under game/. More would lengthen the install and gain little.
COMPILED = """
    core active_effects units seeded_random grid systems/**/* routine/*
    idle/simulator idle/forecast idle/warnings
    state/copying state/digger state/events state/profile state/run state/save state/siege
    state/summary state/village
    content/catalogue content/modifiers content/omens content/progression content/rules
    content/world
"""

PLAY_16_DAYS = """
from balance.devoted import Devoted
from balance.playthrough import Playthrough
from game.content import load_content
from game.state.codec import SAVE
play = Playthrough(Devoted(), 0, load_content())
play.until(16)
print(SAVE.read(SAVE.dump(play.game.save)))
"""


class CompileRules(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" or os.environ.get("MAWBOUND_INTERPRET"):
            return
        if not _has_compiler():
            self.app.display_warning("There is no C compiler, or no Python.h: not compiling.")
            return
        self._scratch = TemporaryDirectory()  # Hatch reads the files after this method returns.
        copy = Path(self._scratch.name)
        for package in "game", "balance":
            shutil.copytree(Path(self.root, package), copy / package)
        if subprocess.call([sys.executable, __file__], cwd=copy):
            self.app.display_warning("Compiling failed, so the rules will be interpreted.")
            return
        for built in copy.rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(built)] = built.relative_to(copy).as_posix()
        build_data.update(pure_python=False, infer_tag=True)


def _has_compiler() -> bool:
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    headers = Path(sysconfig.get_path("include"), "Python.h")
    return bool(shutil.which(compiler.split()[0])) and headers.exists()


def _compile_in_place() -> None:
    """Compile the copy of game/ in the working directory."""
    from mypyc.build import mypycify  # Some platforms have no mypy, and must still install.
    from setuptools import setup

    modules = []
    for pattern in COMPILED.split():
        found = [path for path in Path("game").glob(f"{pattern}.py") if path.stem != "__init__"]
        if not found:
            sys.exit(f"COMPILED in hatch_build.py names game/{pattern}.py, which does not exist.")
        modules += sorted(map(str, found))
    # Level 2 takes half as long again to compile, and saves only a twentieth of a forecast.
    extensions = mypycify(
        ["--config-file=", *modules], opt_level="1", debug_level="0", group_name="mawbound"
    )
    if os.name == "posix":  # Looking for warnings would double the compiler's time.
        extensions[0].extra_compile_args += ["-Wno-all", "-Wno-error"]
    options = ["--build-lib=.", f"--parallel={os.cpu_count()}"]
    setup(packages=[], ext_modules=extensions, script_args=["-q", "build_ext", *options])


def _play() -> bytes:
    environment = os.environ | {"PYTHONSAFEPATH": ""}  # It must import the working directory's.
    return subprocess.check_output([sys.executable, "-c", PLAY_16_DAYS], env=environment)


if __name__ == "__main__":
    interpreted = _play()
    _compile_in_place()
    # A Python that is newer than mypyc can give a build that compiles and is wrong.
    if _play() != interpreted:
        sys.exit("The compiled rules play a different game.")
