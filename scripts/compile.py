"""Compiles the rules with mypyc, for this environment. pip runs it too, through hatch_build.py.

python -m scripts.compile [FOLDER]
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from mypyc.build import mypycify
from setuptools import Extension, setup

from game import compiled
from scripts.native_records import native_forks, with_native_records

ROOT = Path(__file__).parents[1]
COMPILED = """
    core in_force units draws grid dawns systems/**/* idle/simulator idle/forecast idle/warnings
    state/events state/forks state/omens state/profile state/refuge state/relics state/run
    state/remainders state/save state/sections state/summary
    content/catalogue content/line content/modifiers content/omens content/rules content/village
    content/world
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


def main(into: Path) -> None:
    """The build appears only once it is whole and checked, and takes the place of any other."""
    if not _can_compile():
        print("There is no C compiler, or no Python.h. The rules will be interpreted.")
        return
    with TemporaryDirectory() as scratch, chdir(scratch):
        built = Path(scratch, "built", compiled.folder_name())
        _build(translate(), built)
        # A Python newer than mypyc may yield a build that compiles and is wrong.
        if _play(built.parent) != _play(None):
            sys.exit("The compiled rules play a different game.")
        for stale in into.glob(f"{compiled.PREFIX}*"):
            shutil.rmtree(stale)
        shutil.move(built, into)


def _can_compile() -> bool:
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    headers = Path(sysconfig.get_path("include"), "Python.h")
    return bool(shutil.which(compiler.split()[0])) and headers.exists()


def translate() -> list[Extension]:
    """To C, from a copy of the source in the working directory."""
    copy = shutil.copytree(ROOT / "game", Path("game"))
    found = [path for pattern in COMPILED.split() for path in sorted(copy.glob(f"{pattern}.py"))]
    modules = [path for path in found if path.stem != "__init__"]
    for module in modules:
        module.write_text(with_native_records(module.read_text("utf-8")), "utf-8")
    (copy / "state/forks.py").write_text(native_forks(), "utf-8")
    arguments = ["--config-file=", *map(str, modules)]
    # Level 2 takes half as long again to compile, for a twentieth of a forecast.
    return mypycify(arguments, opt_level="1", debug_level="0", group_name="mawbound")


def _build(extensions: list[Extension], target: Path) -> None:
    if os.name == "posix":  # Looking for warnings would take as long as all the rest.
        extensions[0].extra_compile_args += ["-Wno-all", "-Wno-error"]
    options = f"--build-lib={target}", f"--parallel={os.cpu_count()}"
    setup(packages=[], ext_modules=extensions, script_args=["-q", "build_ext", *options])


def _play(build_in: Path | None) -> bytes:
    script = f"import sys; sys.path.insert(0, {str(build_in or '')!r})" + _A_SHORT_LINE
    env = os.environ | {compiled.OPT_OUT: "" if build_in else "1"}
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=env)


if __name__ == "__main__":
    if compiled.is_in_use():  # The forks are written out from the interpreted ones.
        interpreting = os.environ | {compiled.OPT_OUT: "1"}
        sys.exit(subprocess.call([sys.executable, *sys.orig_argv[1:]], env=interpreting))
    main(Path(sys.argv[1] if sys.argv[1:] else sysconfig.get_path("platlib")).resolve())
