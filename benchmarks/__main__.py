"""`python -m benchmarks [PART ...]`. The figures mean most on a quiet machine with two cores."""

import argparse
import asyncio
import importlib
import os
import platform
import subprocess
import sys
import time
import traceback
from importlib.util import find_spec

from benchmarks import boards, report, scale, simulator, throughput, timings
from game import compiled

PARTS = {
    part.__name__.partition(".")[2]: part
    for part in (simulator, timings, throughput, scale, boards)
}


async def run(names: list[str]) -> bool:
    """Gives whether every part ran. One that breaks does not cost the figures of the others."""
    start, targets, all_ran = time.monotonic(), [], True
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    print(f"Rules: {compiled.state()}\n")
    for name in names:
        try:
            targets += await PARTS[name].measure()
        except Exception as error:
            traceback.print_exc()
            targets.append(report.Target(f"The {name} part", "runs", type(error).__name__, False))
            all_ran = False
    report.verdicts(targets)
    met = sum(target.is_met for target in targets)
    print(f"{met} of {len(targets)} targets met, in {time.monotonic() - start:.0f} s")
    return all_ran


def _compile_as_an_install_would() -> None:
    """`make test` does not wait for the compiler, and an edit of the rules outdates a build."""
    if not (compiled.is_in_use() or os.environ.get(compiled.OPT_OUT)):
        print("Compiling the rules first.", flush=True)
        subprocess.run([sys.executable, "-m", "scripts.compile"], check=True)
        importlib.invalidate_caches()
        if find_spec(compiled.folder_name()):
            sys.exit(subprocess.call([sys.executable, *sys.orig_argv[1:]]))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        epilog="\n".join(f"{name:<12}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="by default, all of them")
    names = parser.parse_args().parts
    if unknown := set(names) - PARTS.keys():
        parser.error(f"no part {', '.join(unknown)}; choose from {', '.join(PARTS)}")
    _compile_as_an_install_would()
    sys.exit(not asyncio.run(run(names or list(PARTS))))


if __name__ == "__main__":
    main()
